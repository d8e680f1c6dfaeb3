/** The scene format's fields, units and ranges, as the server generates them from its models. */

/** The parts of JSON Schema that matter here. */
export interface Schema {
  $defs?: Record<string, Schema>;
  $ref?: string;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  prefixItems?: Schema[];
  items?: Schema;
  type?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  maxLength?: number;
  maxItems?: number;
  default?: unknown;
  /** In SI. */
  unit?: string;
  /** Of a `type`: by kind, the fields that it has in a unit or a range of its own. */
  variants?: Record<string, Record<string, Schema>>;
}

/**
 * @param within the name of a model, or nothing for the scene's own settings
 * @param path a field, then perhaps a key or index in it: "mass", "size.0", "air.density"
 */
export function fieldSchema(
  root: Schema,
  within: string | undefined,
  path: string,
  kind?: unknown,
) {
  const resolved = (schema: Schema): Schema =>
    schema.$ref
      ? (root.$defs?.[schema.$ref.replace("#/$defs/", "")] ?? {})
      : schema.anyOf
        ? resolved(schema.anyOf[0])
        : schema;
  let field = (within && root.$defs?.[within]) || root;
  const own = field.properties?.type?.variants?.[String(kind)];
  if (own) field = { properties: { ...field.properties, ...own } };
  for (const key of path.split(".")) {
    const outer = resolved(field);
    field = outer.properties?.[key] ?? outer.prefixItems?.[Number(key)] ?? outer.items ?? {};
  }
  return { ...resolved(field), optional: field.anyOf?.some(({ type }) => type === "null") };
}
