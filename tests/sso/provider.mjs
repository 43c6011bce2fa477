// oidc-provider, a certified OpenID provider, on loopback. Its one argument is a JSON file of settings.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";

const { port, keys, people, redirect, modules } = JSON.parse(readFileSync(process.argv[2]));
const { default: Provider } = await import(createRequire(`${modules}/`).resolve("oidc-provider"));

const provider = new Provider(`http://127.0.0.1:${port}`, {
  jwks: { keys },
  cookies: { keys: ["for-these-tests"] },
  pkce: { required: () => true },
  clients: [
    { client_id: "console", token_endpoint_auth_method: "none", redirect_uris: [redirect] },
    { client_id: "robot", client_secret: "secret", grant_types: ["client_credentials"], redirect_uris: [], response_types: [] },
  ],
  claims: { openid: ["sub"], groups: ["groups"] },
  conformIdTokenClaims: false,
  findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, groups: people[sub] }) }),
  features: {
    devInteractions: { enabled: false }, // Its own pages load a font from elsewhere.
    clientCredentials: { enabled: true },
    resourceIndicators: {
      getResourceServerInfo: (_context, audience) => ({ audience, scope: "", accessTokenFormat: "jwt" }),
    },
  },
});

/** The sign-in page: a link for each person, who consents to everything. */
async function signIn(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const accountId = new URL(request.url, provider.issuer).searchParams.get("as");
  if (!accountId) {
    response.setHeader("content-type", "text/html");
    return response.end([...Object.keys(people), "cancel"].map((name) => `<p><a href="?as=${name}">${name}</a>`).join(""));
  }
  if (accountId === "cancel") return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
}

const serve = provider.callback();
createServer((request, response) => (request.url.startsWith("/interaction/") ? signIn : serve)(request, response)).listen(port, "127.0.0.1");
