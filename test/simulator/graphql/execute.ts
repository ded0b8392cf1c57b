import { executeSync, type GraphQLError, type GraphQLFieldResolver } from 'graphql';
import { Gap, json, type ParsedRequest, Refusal, type SimResponse } from '../messages.js';
import type { QueryLimit } from '../settings.js';
import type { Simulator } from '../simulator.js';
import type { Credential } from '../state/identities.js';
import { connectionTypes } from './connection.js';
import { prepare, type Prepared, price, type WireError } from './documents.js';
import { gitTypes } from './git.js';
import { issueTypes } from './issues.js';
import { mutationTypes } from './mutations.js';
import { pullTypes } from './pulls.js';
import { repositoryTypes } from './repository.js';
import type { Context, Fields } from './resolver.js';
import { schemaWithout } from './schema.js';
import { timelineTypes } from './timeline.js';
import { givenUp, TIMEOUT_POINTS, weightOfMutation, weightOfQuery } from './weight.js';

const types: Record<string, Fields<never> | undefined> = {
  ...connectionTypes,
  ...gitTypes,
  ...issueTypes,
  ...mutationTypes,
  ...pullTypes,
  ...repositoryTypes,
  ...timelineTypes,
};

const fieldResolver: GraphQLFieldResolver<unknown, Context> = (
  source,
  args,
  context,
  { parentType, fieldName },
) => {
  const resolve = types[parentType.name]?.[fieldName];
  if (!resolve) throw new Gap(`the GraphQL field ${parentType.name}.${fieldName}`);
  return resolve(source as never, args, context);
};

/** A repository is the one source that travels as itself, with no tag. */
const typeResolver = (source: unknown) => (source as { __typename?: string }).__typename ?? 'Repository';

const covered = new WeakSet<Prepared>();

/** Checked before running, so that a gap shows even when the list above it happens to be empty. */
function checkCoverage(prepared: Prepared): void {
  if (covered.has(prepared)) return;
  for (const field of prepared.fields) {
    const [type = '', name = ''] = field.split('.');
    if (!types[type]?.[name]) throw new Gap(`the GraphQL field ${field}`);
  }
  covered.add(prepared);
}

function toWire({ originalError, message, path }: GraphQLError): WireError {
  // Errors without a path are about the variables.
  if (!path) return { message };
  if (!(originalError instanceof Refusal)) throw originalError;
  const { type } = originalError.detail;
  return type ? { type, path, message } : { message };
}

export function answerGraphql(sim: Simulator, request: ParsedRequest, credential: Credential): SimResponse {
  if (credential.kind === 'anonymous' || credential.kind === 'app') {
    throw new Refusal(401, 'This endpoint requires you to be authenticated.');
  }
  const { variables, operationName } = request.body as {
    variables?: Record<string, unknown> | null;
    operationName?: string;
  };
  const schema = schemaWithout(sim.variant.missingIssueFields);
  const rejected = (errors: WireError[]) =>
    sim.rateLimits.admit(credential, 'graphql', false) ?? json(200, { errors });

  const prepared = prepare(schema, request.graphql ?? '', operationName);
  if (Array.isArray(prepared)) return rejected(prepared);
  const priced = price(prepared, variables ?? {});
  if ('message' in priced) return rejected([priced]);
  checkCoverage(prepared);
  const isMutation = prepared.operation.operation === 'mutation';
  const limited = sim.rateLimits.admit(credential, 'graphql', isMutation, priced.cost);
  if (limited) return limited;

  const { queryLimit } = sim.variant;
  const giveUp = (limit: QueryLimit, data?: Record<string, unknown> | null) => {
    if (limit.answer !== 'resources') sim.rateLimits.admit(credential, 'graphql', false, TIMEOUT_POINTS);
    return givenUp(limit, data);
  };
  if (queryLimit && isMutation && weightOfMutation(prepared, variables) > queryLimit.most)
    return giveUp(queryLimit);

  const { data, errors } = executeSync({
    schema,
    document: prepared.document,
    operationName,
    variableValues: variables,
    contextValue: { sim, credential, price: priced } satisfies Context,
    fieldResolver,
    typeResolver,
  });
  if (queryLimit && !isMutation && weightOfQuery(prepared, data) > queryLimit.most)
    return giveUp(queryLimit, data);
  return json(200, { data, errors: errors?.map(toWire) });
}
