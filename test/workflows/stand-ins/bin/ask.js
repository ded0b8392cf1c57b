/** Puts a question to the test that started this process. A refusal ends the process. */
export async function ask(what, body) {
  const response = await fetch(`${process.env.STAND_IN_URL}/${what}`, {
    method: 'POST',
    body: JSON.stringify({ token: process.env.GH_TOKEN ?? process.env.GITHUB_TOKEN, ...body }),
  });
  if (response.ok) return response.json();
  console.error(await response.text());
  process.exit(1);
}

export function flag(name) {
  const at = process.argv.indexOf(name);
  return at < 0 ? undefined : process.argv[at + 1];
}
