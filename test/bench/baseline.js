// The usual way to take an issue: list, label, read back, comment. It prints the number that it took.
const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_TOKEN } = process.env;
const LABEL = 'in-progress';

async function issues(path, body) {
  const response = await fetch(`${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/issues${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${GITHUB_TOKEN}`, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`issues${path} answered ${response.status}.`);
  return response.json();
}

const labelled = ({ labels }) => labels.some(({ name }) => name === LABEL);

const open = await issues('?state=open&sort=created&direction=asc&per_page=100');
const { number } = open.find((issue) => !issue.pull_request && !labelled(issue));
await issues(`/${number}/labels`, { labels: [LABEL] });
if (!labelled(await issues(`/${number}`))) throw new Error(`#${number} did not keep the label.`);
await issues(`/${number}/comments`, { body: 'Claimed.' });
console.log(number);
