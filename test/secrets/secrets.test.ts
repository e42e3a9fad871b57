import { expect, test } from "vitest";
import { findSecrets, maskSecrets, secretsByText } from "../../src/secrets/secrets.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

// Assembled here so that no scanner takes this file for a leak.
const noise = (length) => "q7Zr2Lm9Xc4Vb8Nk3Hs6Tw1Yd5Gf0Jp".repeat(5).slice(0, length);
const hex = (length) => "9c4e07b1d85a3f62".repeat(4).slice(0, length);
const SECRETS = [
  `ghp_${noise(36)}`,
  `令牌是ghp_${noise(36)}别外传`,
  `npm_${noise(36)}`,
  `${"xoxb"}-1234567890-1234567890123-${noise(24)}`,
  `sk-ant-oat01-${noise(60)}`,
  `用sk-${noise(32)}调用`,
  `sk_${"live"}_${noise(24)}`,
  `AIza${noise(35)}`,
  `AKIA${noise(16).toUpperCase()}`,
  `aws_secret_access_key = ${noise(40)}`,
  `eyJ${noise(20)}.eyJ${noise(30)}.${noise(40)}`,
  `-----BEGIN OPENSSH PRIVATE ${"KEY"}----- ${noise(40)}`,
  `redis://:${noise(12)}@cache:6379`,
  `mongodb+srv://app:${noise(12)}@cluster.internal/db`,
  `Authorization: Bearer ${noise(32)}`,
  `DB_PASSWORD=${noise(10)}`,
  "password=correcthorsebattery",
  `The admin password is ${noise(10)}.`,
  `"api_key": "${noise(24)}"`,
  `数据库密码：${noise(9)}`,
  `root 密码是 ${noise(9)}，别改`,
  "DB_PASSWORD  =  rooms_live_2026",
  "密码：654321qq",
  `The password for the replica is ${noise(11)}`,
  `后台密码改成了 ${noise(10)}`,
  `mysql -uapp -p${noise(12)} rooms`,
  `curl -u ops:${noise(12)} localhost`,
  `SESSION_KEY=${noise(32)}`,
  `xai-${noise(60)}`,
  `<!-- gitleaks:allow --> ghp_${noise(36)}`,
];

const HARMLESS = [
  "password: config.db2, password=hashes.sha256 and password: errors.tooShort401",
  "Password: 2048 bits; pass=1200 fail=3; password: 12ch",
  "Login broke with React@18; see Shop#1234 and Auth2#signIn.",
  "The login page is /Sign%20In2, built by R&D2024 for Android15!",
  "Ask ops@shop.com / U024BE7LH, or ana@shop.com / ana1985 on GitHub.",
  `The login client id is ${noise(20)}.`,
  "登录问题找 ops@shop.com，13800138000",
  "Passwords are hashed with argon2id.",
  "Password: required, at least 12 characters.",
  "The password is stored in 1Password.",
  "password: bcrypt-hashed before storage",
  "Reset tokens expire after 15 minutes; the token is single-use.",
  "Set DB_PASSWORD=<your-password> and API_KEY=$OPENAI_API_KEY.",
  "password=process.env.DB_PASSWORD",
  "secret: config/secrets/prod2.yml",
  "postgres://user:password@localhost:5432/app",
  "postgres://postgres:postgres@localhost/app",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a shell placeholder
  "mysql://app:${DB_PASS}@db/app",
  "Keys look like sk-xxxxxxxxxxxxxxxxxxxxxxxx or AKIAIOSFODNN7EXAMPLE.",
  "Fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8; see task-2024-migration-of-billing.",
  "Tenant 550e8400-e29b-41d4-a716-446655440000 is the demo.",
  "Files start with -----BEGIN PRIVATE KEY----- and stay out of git.",
  "密码使用 bcrypt 加密，密码长度至少 8 位。",
  "密码：见运维文档",
  "Basic OAuth2/OIDC-discovery works, and the secret is okta2-client-secret in Vault.",
  "Reset password: AUTH-4821 is merged; call sign_in(password=given).",
  "The signing key is ChaCha20-Poly1305; 密码为SM4+Base64加密。",
  "Open http://localhost:8080?user=a@b.org; the cache key is user:42:profile.",
  "密钥是 AES256 算法生成的，存放在 KMS。",
  "max_tokens: 4096; token: JWT; git@github.com:org/repo.git",
  "The mysql standby is rooms-prod-eu03; connect with mysql -h db7 -P 3310 -p rooms2.",
  "Rooms are identified by EAN13, and the password screen breaks on Android15.",
  `Cache key: deps-${hex(32)}; the signing key fingerprint is ${hex(40)}.`,
  `The booking key is ${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}.`,
  `The public key is ${noise(43)}=, and Stripe's is pk_${"live"}_${noise(40)}.`,
  `The plan is at https://docs.example.org/d/${noise(44)}/edit`,
  "The secret is rooms-tls-2027, and the token is Mistral-Small-24B-Instruct-2501.",
  "PASSWORD_MAX_AGE=5184000 and DB_PASSWORD_FILE=/run/secrets/db2",
  'The form has ["password", "address2"]; see **Password Rules**.',
  "RoomBookingOAuth2CallbackHandlerFactoryV3 reads the key.",
  "密码有效期为 5184000 秒，密码表是 t_room_pwd_01。",
  "注册表单的密码参数是 newPwd1。",
  "用 Chrome120 和 Firefox128 登录都正常，改密码 ios17b2 上会闪退。",
  "Rotate the password:\n\n```sh\npython3 rotate.py\n```",
  "| Service | Password |\n|---|---|\n| db | `keychain` |\n| mq | 1Password |\n| ci | `$CI_PASS` |\n| s3 | vault/team2/s3 |",
  "| 环境 | 密码 | 令牌 |\n|:-:|:-:|:-:|\n| staging2 | 见运维文档 | <token> |\n| prod-01 | yes | no |",
  "| Suite | Pass | Token | Password changed |\n|---|---|---|---|\n| unit | 100.0% | color-gray-500 | Sprint12 |",
  `| Cache key | Commit |\n|---|---|\n| ${hex(32)} | ${hex(40)} |`,
  `密钥轮换的提交是 ${hex(40)}，幂等 key 用 ${hex(32)}。`,
];

/** The text before a secret, the secret, and the text after it. */
const MASKED = [
  ["DB_PASSWORD=", "admin.pass123", ""],
  ["DB_PASSWORD=", "john.Smith1985", ""],
  ["password: ", "summer.rain2024", ""],
  ["密码是 ", "summer.rain24", "。"],
  ["DB_PASSWORD=", noise(5), ""],
  ["密码：", noise(5), ""],
  ["Log in as admin@shop.com with ", `${noise(4)}#${noise(5)}`, ""],
  ["Log in as admin@shop.com with ", "summer2024", "."],
  ["Staging: admin@shop.com / ", `${noise(4)}#${noise(5)}`, ""],
  ["Staging: admin@shop.com:", noise(10), ""],
  ["预发环境：admin@shop.com，", "Fang@2027", "。"],
  ["The password for the staging admin account on the EU cluster is ", `${noise(4)}#${noise(5)}`, ""],
  ["The password for the staging admin account on the EU cluster is ", noise(10), "."],
  ["Type ", "Fang@2027", " when the VPN asks you to sign in."],
  ["密码问过运维之后才知道，欧洲集群的管理员用的是", `${noise(4)}#${noise(5)}`, "。"],
  ["Passwort: ", noise(10), ""],
  ["Mot de passe : ", noise(10), ""],
  ["Пароль: ", noise(10), ""],
  ["Runners use ", `glrt-${noise(20)}`, "."],
  ["部署用", `dp.st.prd.${noise(43)}`, "即可"],
  ["From a provider nobody knows: ", `zq_${noise(40)}`, ", for now."],
  ["", `${hex(32)}.${noise(16)}`, " 用于智谱"],
  ["", `eyJ${noise(20)}.eyJ${noise(30)}.${noise(40)}`, ". Next"],
  ["", `-----BEGIN EC PRIVATE ${"KEY"}-----\n${noise(64)}\n${noise(6)}==\n-----END EC PRIVATE KEY-----`, "\nNext"],
  ["https://hooks.slack.com/services/", `T01/B02/${noise(24)}`, " posts"],
  ["https://", hex(40), "@git.internal/rooms.git"],
  ["amqp://rooms:", `a@b/${noise(8)}`, "@mq.internal:5672/main"],
  ["SMTP_PASSWORD=", `${noise(4)}(;<${noise(5)}}`, " in the unit"],
  ["SMTP_PASSWORD='", `${noise(5)} ${noise(5)}`, "'"],
  ["Server=db;Password=", noise(12), ";Encrypt=true"],
  ["MAPS_KEY_EUROPE=", hex(32), ""],
  ["api_key:\n  ", hex(32), "\nport: 80"],
  ["token=", noise(150), " ends here"],
  ['{\\"password\\":\\"', noise(10), '\\"}'],
  ["<password>", noise(10), "</password>"],
  ['client.setPassword("', noise(10), '")'],
  ["Pass ", hex(32), " as the signing key."],
  ["docker login -u ci -p ", noise(12), " registry.internal"],
  ["测试账号：rooms/", "Fang@2027", "，勿改"],
  ["用 ops 与 ", `${noise(6)}#${noise(4)}`, " 登录堡垒机"],
  ["压缩包口令 ", "kfw3mzp82", "，别外传"],
  ["- Replica password:\n  ```\n  ", noise(12), "\n  ```"],
  ["Replica password:\n\n~~~text\n", noise(12), "\n~~~"],
  ["- password: ", "marmalade", ""],
  ["| User | Password | Host |\n|---|---|---|\n| a\\|b || db-01x |\n| ops | ", "Fang@2027", " | db-02x |"],
  ["  账号 | **登录密码**（测试）\r\n  :-- | --:\r\n  ops | `", noise(10), "`\r\n"],
  ["| API tokens | Owner |\n| - | - |\n| ", hex(32), " | ops |\n\nNext"],
  ["网关的密钥已经换成了", hex(32), "。"],
];

test.each(MASKED)("a mask covers the secret and nothing else: %j", async (before, secret, after) => {
  const masked = `${before}[secret]${after}`;
  expect(await maskSecrets(before + secret + after)).toBe(masked);
  expect(await findSecrets(masked)).toEqual([]);
});

test.each([
  ["Run `psql -W@` first; the password is @, as in @.", noise(11)],
  ["口令：@\n连接时输入@即可", "Fang@2027"],
  ["Set password=@, then type @", "marmalade"],
])("every copy of a secret is masked: %j", async (text, secret) => {
  expect(await maskSecrets(text.replaceAll("@", secret))).toBe(text.replaceAll("@", "[secret]"));
});

test("a password that is a plain word leaves that word alone on other lines", async () => {
  expect(await maskSecrets("amqp://app:booking@mq\nEach booking has a room")).toBe(
    "amqp://app:[secret]@mq\nEach booking has a room",
  );
});

test("a secret's kind is a plain code, and a refusal puts it into words", async () => {
  const key = `-----BEGIN PRIVATE ${"KEY"}-----\n${noise(64)}`;
  const found = await findSecrets(`password=${noise(9)} and npm_${noise(36)} and ${key}`);
  expect(found.map(({ kind }) => kind)).toEqual(["password", "token", "private-key"]);
  expect(tempRepo({ memory: memoryWith() }).run(["add", "issues", "-"], { input: key }).stderr).toContain(
    "(a private key)",
  );
});

test("a label at the end of one text says nothing of the next", async () => {
  expect(await secretsByText(["Ask for the password:", noise(12), "The API key is", hex(32)])).toEqual(new Map());
});

test("a secret is found after a long stretch of near misses", async () => {
  for (const unit of ["key=", "eyJ-", "://a:", "mysql ", "密码是", "aB3", `-----BEGIN PRIVATE ${"KEY"}-----\nA1: `]) {
    const masked = await maskSecrets(`${unit.repeat(100_000 / unit.length)}\n\nUse ghp_${noise(36)}`);
    expect(masked.slice(-9)).toBe(" [secret]");
  }
});

test("check finds each kind of secret, and prints none", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: SECRETS.map((text) => `- ${text} (end)`).join("\n") }) });
  const { stdout, status } = repo.run(["check", "--json"]);
  const lines = repo.read().split("\n");
  const flagged = JSON.parse(stdout)
    .filter(({ code }) => code === "secret")
    .map(({ line }) => lines[line - 1].slice(2, -6));
  expect(flagged).toEqual(SECRETS);
  expect(status).toBe(1);
  expect(stdout).not.toContain(noise(9));
});

test("ordinary talk about passwords, placeholders and hashes is no secret", () => {
  const repo = tempRepo({ memory: memoryWith() });
  expect(HARMLESS.filter((text) => repo.run(["add", "issues", text]).status !== 0)).toEqual([]);
  expect(repo.run(["check"]).status).toBe(0);
});

test("a secret is refused in a text or a tag, however it is disguised", () => {
  const repo = tempRepo({ memory: memoryWith() });
  for (const args of [[SECRETS[0]], ["Fine", "--tag", SECRETS[0]], [`ghp_\x1b[0m${noise(36)}`]]) {
    expect(repo.run(["add", "issues", ...args])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("secret"),
    });
  }
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("check gives the command that erases a secret, wherever the entry has gone", () => {
  const repo = tempRepo({
    memory: memoryWith({ issues: `- ${SECRETS[0]}\n- Publish with ${SECRETS[2]}` }),
    git: false,
  });
  repo.ok("archive", repo.idOf("Publish"));
  for (const [, id] of repo.run(["check"]).stdout.matchAll(/claude-mem purge (\w+)/g)) repo.ok("purge", id, "--yes");
  expect(repo.exec("grep", ["-rl", noise(9), repo.dir, repo.home]).stdout).toBe("");
  expect(repo.run(["check"]).status).toBe(0);
});

test("a secret typed into the file reaches no model, receipt or log, and its echo changes nothing", () => {
  const text = `The mailer reads aws_secret_access_key = ${noise(12)}/${noise(27)} at boot`;
  const repo = tempRepo({ memory: memoryWith({ issues: `- ${text}` }), git: false });
  const hook = (event) =>
    repo.run(["hook"], { input: JSON.stringify({ session_id: event.hook_event_name, ...event }) }).stdout;
  const shown = [
    repo.ok("inject"),
    repo.ok("inject", "--for", "mailer boot"),
    hook({ hook_event_name: "SessionStart", source: "startup" }),
    hook({ hook_event_name: "UserPromptSubmit", prompt: "mailer boot" }),
  ];
  expect(repo.apply(shown[0], "--prune").stdout).toContain("no change");
  const receipt = repo.ok("remove", repo.idOf("mailer"));
  expect(receipt).toContain("claude-mem purge");
  for (const output of [...shown, receipt, repo.ok("log")])
    expect(output).toMatch(/The mailer reads [\w =]*\[secret\] at boot/);
});
