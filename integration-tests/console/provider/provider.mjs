// An OpenID Connect provider on loopback, with made-up people. It takes the redirect URI as its
// argument. A test changes it by posting JSON to /control.
import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import Provider from "oidc-provider";
import MemoryAdapter from "oidc-provider/lib/adapters/memory_adapter.js";

const USUAL = {
  groups: {}, // by login; someone who is not listed has no account
  claims: {}, // put into each ID token, which is then signed again
  unpublishedKey: false,
  refreshTokens: true,
  down: false,
};
const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const unpublished = newKey();
const server = createServer(answer).listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
let settings = USUAL;
let key, kid, provider, serve;
rotateKey();
console.log(`ISSUER ${issuer}`);
process.stdin.on("end", () => process.exit()).resume();

// The old key is withdrawn at once. Grants stay, since each instance gets the same store.
function rotateKey() {
  key = newKey();
  kid = randomUUID();
  provider = new Provider(issuer, {
    adapter: (model) => new MemoryAdapter(model),
    clients: [{
      client_id: "deliberate",
      client_secret: "a secret: with+signs",
      redirect_uris: [process.argv[2]],
      grant_types: ["authorization_code", "refresh_token"],
    }],
    jwks: { keys: [{ ...key.export({ format: "jwk" }), kid }] },
    cookies: { keys: ["only for tests"] },
    claims: { email: ["email", "email_verified"], profile: ["preferred_username"], groups: ["groups"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    issueRefreshToken: () => settings.refreshTokens,
    rotateRefreshToken: true, // one that is used twice revokes the whole grant
    findAccount,
  });
  provider.use(spoilIdToken);
  provider.on("server_error", (context, error) => console.error(error));
  serve = provider.callback();
}

function findAccount(context, sub) {
  const login = sub.slice("id-of-".length);
  const claims = () => ({
    sub,
    email: `${login}@example.com`,
    email_verified: true,
    preferred_username: `${login}.at.work`,
    groups: settings.groups[login],
  });
  return settings.groups[login] && { accountId: sub, claims };
}

async function spoilIdToken(context, next) {
  await next();
  if (!context.body?.id_token || !(settings.unpublishedKey || Object.keys(settings.claims).length)) return;
  const [header, payload] = context.body.id_token.split(".");
  const claims = { ...JSON.parse(Buffer.from(payload, "base64url")), ...settings.claims };
  const signed = `${header}.${Buffer.from(JSON.stringify(claims)).toString("base64url")}`;
  const signature = sign("sha256", Buffer.from(signed), settings.unpublishedKey ? unpublished : key);
  context.body.id_token = `${signed}.${signature.toString("base64url")}`;
}

async function answer(request, response) {
  if (request.url === "/control") {
    const { reset, rotate, ...changes } = await json(request);
    if (rotate) rotateKey();
    settings = { ...(reset ? USUAL : settings), ...changes };
    response.end();
  } else if (settings.down) {
    response.writeHead(503).end();
  } else if (request.url.startsWith("/interaction/")) {
    await logIn(request, response);
  } else {
    serve(request, response);
  }
}

async function logIn(request, response) {
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form method="post"><input name="login"></form>');
  }
  const login = new URLSearchParams(await text(request)).get("login");
  if (!settings.groups[login]) {
    const refusal = { error: "access_denied", error_description: "<b>No such person</b>" };
    return provider.interactionFinished(request, response, refusal);
  }
  const { params } = await provider.interactionDetails(request, response);
  const accountId = `id-of-${login}`;
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const consent = { grantId: await grant.save() };
  return provider.interactionFinished(request, response, { login: { accountId }, consent });
}
