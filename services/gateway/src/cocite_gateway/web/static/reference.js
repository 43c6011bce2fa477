// Shows the OpenAPI description, each call with a form that sends it.

import { el, fill } from "./dom.js";
import { table } from "./parts.js";
import { trial } from "./trial.js";

const { paths, components } = await (await fetch("openapi.json")).json();
const key = document.getElementById("key");

const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? el("code", part) : part));
const nameOf = (schema) => schema.$ref.split("/").pop();
const choices = (schema) => (schema.anyOf ?? [schema]).filter((each) => each.type !== "null");

function typeOf(schema) {
  const one = (each) =>
    each.$ref ? nameOf(each) : each.items ? `list of ${typeOf(each.items)}` : (each.enum?.join(" | ") ?? each.type);
  return choices(schema).map(one).join(" or ");
}

function fields(rows) {
  const row = ({ name, schema, required }) => {
    const given = required ? "Required." : schema.default?.length !== 0 && schema.default != null && `Default: ${JSON.stringify(schema.default)}.`;
    return el("tr", el("th", el("code", name)), el("td", typeOf(schema), shape(schema.items ?? schema)), el("td", prose(schema.description), " ", given));
  };
  return rows.length > 0 && table(["Field", "Type", "Meaning"], el("tbody", rows.map(row)));
}

/** The fields of each message that a schema may be, drawn when they are opened. */
function shape(schema, open = false) {
  return choices(schema).filter((each) => each.$ref).map((each) => {
    const { properties = {}, required = [] } = components.schemas[nameOf(each)];
    const rows = Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name) }));
    const body = el("div");
    return el("details", { open, ontoggle: () => fill(body, fields(rows)) }, el("summary", nameOf(each)), body);
  });
}

function content(title, described, open) {
  const kinds = Object.entries(described?.content ?? {});
  return kinds.map(([type, { schema }]) => [el("h3.eyebrow", `${title}: ${type}`), shape(schema ?? {}, open)]);
}

/** Its form is drawn when it is first opened. */
function call({ method, path, operation }) {
  const { description, parameters = [], requestBody, responses } = operation;
  const body = el("div.stack");
  function ontoggle() {
    if (body.firstChild) return;
    const meanings = [fields(parameters), content("Request", requestBody, true), content("Response", responses[200] ?? responses[202])];
    fill(body, trial(method, path, operation, () => key.value.trim()), meanings);
  }
  const summary = el("summary", el("code", el("b", { "data-method": method }, method), ` ${path}`), el("span", prose(description)));
  return el("details.call", { ontoggle }, summary, body);
}

function narrow({ target }) {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const each of document.querySelectorAll(".call")) each.hidden = !words.every((word) => each.firstChild.textContent.toLowerCase().includes(word));
}

const calls = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, operation]) => ({ method: method.toUpperCase(), path, operation })));
const groups = Map.groupBy(calls, ({ operation }) => operation.tags[0]);
fill(document.getElementById("calls"), [...groups].map(([tag, own]) => el("section", el("h2", tag), own.map(call))));
key.value = sessionStorage.getItem("key") ?? "";
key.addEventListener("input", () => document.querySelectorAll("form").forEach((form) => form.dispatchEvent(new Event("input"))));
document.getElementById("find").addEventListener("input", narrow);
document.getElementById("console").search = location.search;
