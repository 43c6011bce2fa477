// A form that sends one call of the API, and shows the same call as a command.

import { collection } from "./api.js";
import { choose, copyButton, save } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { problem } from "./parts.js";

const LONGEST_SHOWN = 100_000;

/** `key()` gives the API key, if there is one. */
export function trial(method, path, { parameters = [], requestBody }, key) {
  const [type, described] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const example = type === "application/json" ? JSON.stringify(described.example ?? {}, null, 2) : (described?.example ?? "");
  const body = type && el("textarea", { rows: Math.min(example.split("\n").length + 1, 14), spellcheck: "false" }, example);
  const controls = new Map(parameters.map((parameter) => [parameter, control(parameter)]));
  const [command, reply] = [el("pre.command"), el("div.stack", { role: "status" })];
  const button = el("button.primary", "Send");

  function address() {
    const query = new URLSearchParams();
    let filled = path.slice(1);
    for (const [{ name, in: where, schema }, { value }] of controls) {
      if (where === "path") filled = filled.replace(`{${name}}`, encodeURIComponent(value));
      else for (const each of schema.items ? value.split("\n") : [value]) if (each) query.append(name, each);
    }
    return new URL(query.size ? `${filled}?${query}` : filled, location).href;
  }

  function showCommand() {
    const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
    const lines = [`curl -X ${method} ${quoted(address())}`, key() && '-H "Authorization: Bearer $COCITE_API_KEY"', type && `-H 'Content-Type: ${type}'`, type && `--data-raw ${quoted(body.value)}`];
    fill(command, lines.filter(Boolean).join(" \\\n  "));
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (["DELETE", "PUT"].includes(method) && !(await choose(`Send ${method}?`, `This is a real call, which can remove or replace what is at ${address()}.`, "Send it"))) return;
    button.disabled = true;
    fill(reply, el("p.muted.pending", "Waiting"));
    try {
      const headers = { ...(key() && { authorization: `Bearer ${key()}` }), ...(type && { "content-type": type }) };
      const response = await fetch(address(), { method, headers, body: body?.value });
      const status = el("span.badge", { "data-kind": response.ok ? "ready" : "failed" }, `${response.status} ${response.statusText}`);
      fill(reply, el("p", status), await shown(response));
    } catch (error) {
      fill(reply, problem({ message: `The call was not answered: ${error.message}` }));
    }
    button.disabled = false;
  }

  const isUsual = ({ required, name }) => required || name === "collection";
  const fields = (wanted) => el("div.parameters", wanted.map((parameter) => el("label", parameter.name, controls.get(parameter))));
  const others = parameters.filter((parameter) => !isUsual(parameter));
  showCommand();
  return el(
    "form.stack",
    { onsubmit, oninput: showCommand },
    fields(parameters.filter(isUsual)),
    others.length > 0 && el("details", el("summary", "More parameters"), fields(others)),
    body && el("label", "Body", body),
    command,
    el("div.actions", button, copyButton("Copy command", () => command.textContent)),
    reply,
  );
}

function control({ name, schema, required, example }) {
  const value = [name === "collection" ? collection() : example].flat().join("\n");
  const options = schema.type === "boolean" ? ["true", "false"] : (schema.anyOf?.[0] ?? schema).enum;
  if (options) return el("select", [...(required ? [] : [""]), ...options].map((option) => new Option(option, option, false, option === value)));
  return schema.items ? el("textarea", { rows: 2, required, placeholder: "One on each line" }, value) : el("input", { value, required, autocomplete: "off" });
}

async function shown(response) {
  const type = response.headers.get("content-type") ?? "";
  if (!/json|^text/.test(type)) {
    const bytes = await response.blob();
    const name = decodeURIComponent(response.headers.get("content-disposition")?.match(/[^=']*$/)[0] ?? "reply");
    return el("p", el("button.small", { type: "button", onclick: () => save(bytes, name) }, `Save ${name}`));
  }
  const text = type.startsWith("application/json") ? JSON.stringify(await response.json(), null, 2) : await response.text();
  return [el("pre.reply", { tabindex: "0" }, text.slice(0, LONGEST_SHOWN)), text.length > LONGEST_SHOWN && el("p.muted", "The rest is too long to show.")];
}
