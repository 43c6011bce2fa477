// Signing in at the company's provider. The token then serves as this tab's key.

import { call } from "./api.js";

const returned = new URLSearchParams(location.search);
const begun = JSON.parse(sessionStorage.getItem("sign-in"));
// Before the views load, since they recall what is kept for the collection in the address.
if (returned.has("state")) history.replaceState(null, "", begun?.from ?? location.pathname);

export const isOffered = () => call("GET", "sign-in").then(({ offered }) => offered, () => false);

export async function begin() {
  const { url, state, verifier } = await call("POST", "sign-in");
  sessionStorage.setItem("sign-in", JSON.stringify({ state, verifier, from: location.href }));
  location.assign(url);
}

/** Does nothing unless the provider has just sent this tab back. */
export async function finish() {
  if (!returned.has("state")) return;
  sessionStorage.removeItem("sign-in");
  if (returned.get("state") !== begun?.state) throw new Error("That sign-in did not begin in this tab.");
  if (!returned.has("code")) throw new Error(`The provider refused the sign-in (${returned.get("error")}).`);
  const { token } = await call("POST", "sign-in/token", { json: { code: returned.get("code"), verifier: begun.verifier } });
  sessionStorage.setItem("key", token);
}

/** The conversation goes too, since it quotes documents. */
export function signOut() {
  sessionStorage.clear();
  location.reload();
}
