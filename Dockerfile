# The full image has the compiler that better-sqlite3 needs when there is no prebuilt binary for the platform.
FROM node:24-bookworm AS build
WORKDIR /opt/berth
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /opt/berth
COPY --from=build /opt/berth/package.json ./
COPY --from=build /opt/berth/node_modules node_modules
COPY --from=build /opt/berth/dist dist
RUN install -d -o node -g node -m 700 /data && printf '#!/bin/sh\nexec node /opt/berth/dist/berth.js "$@"\n' \
      > /usr/local/bin/berth && chmod 755 /usr/local/bin/berth
USER node
ENV HOST=0.0.0.0 PORT=8787 BERTH_DB=/data/berth.db
VOLUME /data
EXPOSE 8787
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["berth"]
CMD ["serve"]
