// Shows the OpenAPI description.

import { el, fill } from "./dom.js";
import { table } from "./parts.js";

const { paths, components } = await (await fetch("openapi.json")).json();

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
    return el("tr", el("th", el("code", name)), el("td", typeOf(schema), shape(schema.items ?? schema)), el("td", schema.description, " ", given));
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

const operation = (path, method, { description, parameters = [], requestBody, responses }) =>
  el(
    "article.card",
    el("h2", el("code", `${method.toUpperCase()} ${path}`)),
    el("p", description),
    fields(parameters),
    content("Request", requestBody, true),
    content("Response", responses[200] ?? responses[202]),
  );

fill(
  document.querySelector(".stack"),
  Object.entries(paths).map(([path, methods]) => Object.entries(methods).map((each) => operation(path, ...each))),
);
