import { forbidden, notFound, Refusal } from '../messages.js';
import type { Credential, Scope } from './identities.js';
import type { Repo } from './repo.js';

const ROLES = ['none', 'read', 'triage', 'write', 'maintain', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export interface Need {
  scope: Scope;
  level: 'read' | 'write';
  /** The least role with which a person may do it. */
  role?: Role;
}

export const read = (scope: Scope): Need => ({ scope, level: 'read' });
export const write = (scope: Scope, role: Role = 'write'): Need => ({ scope, level: 'write', role });

export function hasRole(repo: Repo, login: string, least: Role): boolean {
  return ROLES.indexOf(repo.roleOf(login)) >= ROLES.indexOf(least);
}

export function canSee(credential: Credential, repo: Repo): boolean {
  if (!repo.private) return true;
  if (credential.repos) return credential.repos.has(repo);
  return credential.kind === 'person' && hasRole(repo, credential.account.login, 'read');
}

/** Whether `authorize` would let it through. */
export function allows(credential: Credential, repo: Repo, need: Need): boolean {
  try {
    authorize(credential, repo, need);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

export function authorize(credential: Credential, repo: Repo, { scope, level, role }: Need): void {
  if (!canSee(credential, repo)) throw notFound();
  if (level === 'read' && !repo.private) return;
  if (credential.kind === 'anonymous') throw new Refusal(401, 'Requires authentication');

  const granted = credential.repos?.has(repo) === false ? 'none' : credential.permissions[scope];
  if (granted !== 'write' && granted !== level) {
    const holder = credential.kind === 'person' ? 'personal access token' : 'integration';
    throw forbidden(`Resource not accessible by ${holder}`, {
      'x-accepted-github-permissions': `${scope}=${level}`,
    });
  }
  if (role && credential.kind === 'person' && !hasRole(repo, credential.account.login, role)) {
    // REST hides the git endpoints from a person who cannot push.
    if (scope === 'contents') throw new Refusal(404, 'Not Found', { type: 'FORBIDDEN' });
    throw forbidden(`${credential.account.login} does not have the correct permissions.`);
  }
  if (level === 'write' && repo.archived) throw forbidden('Repository was archived so is read-only.');
}
