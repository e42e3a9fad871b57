/** The instruction files that it is certain to load by itself when a chat starts in `folder`. */
export const listLoadedFiles = (_folder: string, _root: string): string[] => [];
