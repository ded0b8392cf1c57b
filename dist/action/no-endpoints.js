// Stands in for Octokit's table of every REST endpoint, which is slow to load. Only `request` is ever called.
export const restEndpointMethods = () => ({});
export const legacyRestEndpointMethods = restEndpointMethods;
