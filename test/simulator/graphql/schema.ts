import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildClientSchema, type GraphQLSchema } from 'graphql';

const PACKAGE = '@octokit/graphql-schema';
const schemas = new Map<string, GraphQLSchema>();

/** GitHub's published schema, less some fields of `Issue`. Building takes 0.2 s, so a process does it once. */
export function schemaWithout(issueFields: readonly string[]): GraphQLSchema {
  const key = issueFields.join();
  let schema = schemas.get(key);
  if (!schema) {
    const published = JSON.parse(readFileSync(schemaPath(), 'utf8'));
    const introspection = published.data ?? published;
    const issue = introspection.__schema.types.find(({ name }: { name: string }) => name === 'Issue');
    issue.fields = issue.fields.filter(({ name }: { name: string }) => !issueFields.includes(name));
    // The published schema breaks a few of graphql-js's rules.
    schema = buildClientSchema(introspection, { assumeValid: true });
    schemas.set(key, schema);
  }
  return schema;
}

/** The package exports only an entry point that loads and builds everything, so its file is looked up here. */
function schemaPath(): string {
  const folders = createRequire(import.meta.url).resolve.paths(PACKAGE) ?? [];
  const path = folders.map((folder) => join(folder, PACKAGE, 'schema.json')).find(existsSync);
  if (!path) throw new Error(`${PACKAGE} is not installed: run "npm ci".`);
  return path;
}
