import { HOUR, timestamp } from '../clock.js';
import { forbidden, invalid, notFound, Refusal } from '../messages.js';
import { hasRole, read } from '../state/access.js';
import type { App, Installation, Permissions, Scope } from '../state/identities.js';
import { type Answer, type Call, paginate, repoRoute, route } from './route.js';
import { repoShape, type Shape, userShape } from './shapes.js';

function appOf({ credential }: Call): App {
  if (!credential.app) throw new Refusal(401, 'A JSON web token could not be decoded');
  return credential.app;
}

function permissionsShape(permissions: Permissions): Record<string, 'read' | 'write'> {
  return Object.fromEntries(
    Object.entries(permissions).flatMap(([scope, level]) => (level === 'none' ? [] : [[scope, level]])),
  );
}

function installationShape({ id, app, owner, suspended }: Installation, now: number): Shape<'installation'> {
  return {
    id,
    app_id: app.id,
    app_slug: app.slug,
    account: { login: owner, type: 'Organization' },
    repository_selection: 'selected',
    permissions: permissionsShape(app.permissions),
    suspended_at: suspended ? timestamp(now) : null,
  };
}

function createToken(call: Call): Answer {
  const app = appOf(call);
  const installation = app.installations.find(({ id }) => id === Number(call.params[0]));
  if (!installation) throw notFound();
  if (installation.suspended) throw forbidden('This installation has been suspended');
  const asked = call.body as {
    permissions?: Permissions;
    repositories?: string[];
    repository_ids?: number[];
  };
  for (const [scope, level] of Object.entries(asked.permissions ?? {})) {
    const granted = app.permissions[scope as Scope];
    if (granted !== 'write' && granted !== level)
      throw invalid('The permissions requested are not granted to this installation.');
  }
  const permissions: Permissions = { ...(asked.permissions ?? app.permissions), metadata: 'read' };
  const repos =
    asked.repositories || asked.repository_ids
      ? new Set(
          [...installation.repos].filter(
            ({ id, name }) => asked.repositories?.includes(name) || asked.repository_ids?.includes(id),
          ),
        )
      : installation.repos;
  const token: Shape<'installation-token'> = {
    token: app.token(installation, permissions, repos),
    expires_at: timestamp(call.sim.now() + HOUR),
    permissions: permissionsShape(permissions),
    repository_selection: 'selected',
  };
  return [201, token];
}

export const accountRoutes = [
  route('GET /user', ({ credential }) => {
    if (credential.kind === 'anonymous') throw new Refusal(401, 'Requires authentication');
    if (credential.kind !== 'person') throw forbidden('Resource not accessible by integration');
    return [200, userShape(credential.account)];
  }),
  route('GET /app', (call) => {
    const { id, slug, permissions, installations } = appOf(call);
    const app: Shape<'integration'> = {
      id,
      slug,
      name: slug,
      permissions: permissionsShape(permissions),
      installations_count: installations.length,
    };
    return [200, app];
  }),
  route('GET /app/installations', (call) => [
    200,
    paginate(call, appOf(call).installations).map((one) => installationShape(one, call.sim.now())),
  ]),
  route('POST /app/installations/{id}/access_tokens', createToken),
  route('GET /installation/repositories', (call) => {
    const { repos } = call.credential;
    if (!repos) throw forbidden('You must authenticate with an installation access token.');
    return [
      200,
      {
        total_count: repos.size,
        repository_selection: 'selected',
        repositories: paginate(call, [...repos]).map(repoShape),
      },
    ];
  }),
];

export const repositoryRoutes = [
  repoRoute('GET ', read('metadata'), ({ repo, credential: { kind, account } }) => {
    // These are a person's role. They say nothing of what an installation's token may do.
    const has = (role: Parameters<typeof hasRole>[2]) =>
      kind === 'person' && hasRole(repo, account.login, role);
    const permissions = {
      admin: has('admin'),
      maintain: has('maintain'),
      push: has('write'),
      triage: has('triage'),
      pull: has('read'),
    };
    return [200, { ...repoShape(repo), permissions } satisfies Shape<'full-repository'>];
  }),
  repoRoute('GET /collaborators', read('metadata'), (call) => {
    const { repo, credential } = call;
    if (credential.kind === 'person' && !hasRole(repo, credential.account.login, 'write')) {
      throw forbidden('Must have push access to view repository collaborators.');
    }
    const shape = (login: string): Shape<'collaborator'> => ({
      login,
      permissions: { push: hasRole(repo, login, 'write') },
    });
    // Only a person's token is shown those who have access through a team.
    const listed = repo
      .collaborators()
      .filter((login) => credential.kind === 'person' || !repo.teamMembers.has(login));
    return [200, paginate(call, listed).map(shape)];
  }),
  repoRoute(
    'GET /collaborators/{login}/permission',
    read('metadata'),
    ({ sim, repo, params: [login = ''] }) => {
      const account = sim.identities.accounts.get(login.toLowerCase());
      if (!account) throw notFound(`${login} is not a user`);
      const role = account.type === 'Bot' ? 'none' : repo.roleOf(login);
      const answer: Shape<'repository-collaborator-permission'> = {
        permission: role === 'maintain' ? 'write' : role === 'triage' ? 'read' : role,
        role_name: role === 'none' ? '' : role,
        user: { id: account.id, login: account.login, type: account.type },
      };
      return [200, answer];
    },
  ),
];
