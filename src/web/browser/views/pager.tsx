import type { VNode } from "preact";
import type { Listing } from "../../../search/pages.js";
import { scrollToTop } from "../address.js";
import { Button } from "../parts.js";
import { say } from "../session.js";

export function Pager({ listing, onTurn }: { listing: Listing; onTurn(page: number): void }): VNode | null {
  const { rows, page, offset, hasMore, total, lastPage } = listing;
  if (page === 0 && !hasMore) return null;
  const turnTo = (to: number): void => {
    onTurn(to);
    scrollToTop();
  };
  return (
    <div class="buttons pager small">
      <Button label={say.firstPage()} look="quiet" disabled={page === 0} onClick={() => turnTo(0)} />
      <Button label={say.previous()} disabled={page === 0} onClick={() => turnTo(page - 1)} />
      <span class="muted">
        {offset + 1}–{offset + rows.length}
        {total && ` / ${total.toLocaleString(say.locale())}`}
      </span>
      <Button label={say.next()} disabled={!hasMore} onClick={() => turnTo(page + 1)} />
      {lastPage && <Button label={say.lastPage()} look="quiet" disabled={!hasMore} onClick={() => turnTo(lastPage)} />}
    </div>
  );
}
