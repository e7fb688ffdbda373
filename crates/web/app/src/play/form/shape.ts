// What sort of control a value needs, read from a JSON Schema or from the value itself.

export type Values = Record<string, unknown>;

export interface Shape {
  type: "number" | "flag" | "text" | "list" | "table";
  /** The only values that it may have. */
  choices?: string[];
  /** Values to suggest, for it or for its items. */
  options?: string[];
  /** Whether it may be left with no value. */
  isOptional?: boolean;
  about?: string;
  usual?: unknown;
  item?: Shape;
  keys?: Record<string, Shape>;
}

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  const?: string;
  enum?: string[];
  description?: string;
  default?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
}

export const isTable = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Every form that a schema allows. */
function formsOf(schema: Schema, root: Schema): Schema[] {
  if (schema.$ref) return formsOf(root.$defs?.[schema.$ref.replace("#/$defs/", "")] ?? {}, root);
  const forms = schema.anyOf ?? schema.oneOf;
  return forms?.flatMap((form) => formsOf(form, root)) ?? [schema.type].flat().map((type) => ({ ...schema, type }));
}

/** Where a schema allows several forms, the form offers the simplest that can say the most. */
export function shapeOfSchema(schema: Schema, root = schema): Shape {
  const forms = formsOf(schema, root);
  const of = (...types: string[]) => forms.find(({ type }) => types.includes(String(type)));
  const common = { about: schema.description, usual: schema.default, isOptional: !!of("null") };
  const choices = forms.flatMap((form) => form.enum ?? form.const ?? []);
  const [list, table] = [of("array"), of("object")];
  if (choices.length > 0) return { ...common, type: "text", choices };
  if (of("string")) return { ...common, type: "text" };
  if (list) return { ...common, type: "list", item: shapeOfSchema(list.items ?? {}, root) };
  if (!table) return { ...common, type: of("boolean") ? "flag" : of("integer", "number") ? "number" : "text" };
  const keys = Object.entries(table.properties ?? {}).map(([key, part]) => [key, shapeOfSchema(part, root)]);
  return { ...common, type: "table", keys: Object.fromEntries(keys) };
}

export function shapeOfValue(value: unknown): Shape {
  if (Array.isArray(value)) return { type: "list", item: { type: typeof value[0] === "number" ? "number" : "text" } };
  if (typeof value === "number" || typeof value === "boolean") return { type: value === +value ? "number" : "flag" };
  if (!isTable(value) || "en" in value) return { type: "text" };
  const keys = Object.entries(value).map(([key, part]) => [key, shapeOfValue(part)]);
  return { type: "table", keys: Object.fromEntries(keys) };
}
