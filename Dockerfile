# The App. Register it first: in production mode it serves no registration page.
#
#   docker build --tag issue-claims .
#   docker run --publish 3000:3000 --stop-timeout 30 --env-file .env issue-claims
#
# Docker keeps the quotes that registration puts around PRIVATE_KEY in .env, so take them off.
FROM node:24-slim
WORKDIR /app
# The bundle is committed and has no dependencies, so there is nothing to build or install.
COPY dist/app/ ./
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000
USER node
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/ping`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
CMD ["node", "index.js"]
