import { expect, test } from 'vitest';
import { withoutSecrets } from '../../src/protocol/text.js';

test.each([
  ['a classic token', 'ghp_abcdefghij0123456789'],
  ['a fine-grained token', 'github_pat_11ABCDEFG_abcdefghij'],
  ["an App's token with a JWT in it", 'ghs_12345_eyJhbGci.eyJpc3Mi-Oi_J9.c2ln-bmF0_dXJl'],
  ['one whose first part is short', 'ghs_1_a.bbbbbb.cccccc'],
])('%s is masked whole', (_, token) => {
  expect(withoutSecrets(`Bad "${token}", or ${token}. Next`)).toBe('Bad "***", or ***. Next');
});
