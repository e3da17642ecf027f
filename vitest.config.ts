import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config'
import { HOSTS, type HostName } from './scripts/dsh/install.ts'

const slow = { testTimeout: 240_000, hookTimeout: 300_000 }

/** One worker runs all the files for a host and keeps its modules, so that they can share a booted dsh. */
const onHost = (hostName: HostName): TestProjectInlineConfiguration => ({
  extends: true,
  test: {
    name: hostName,
    include: ['test/host/**/*.test.ts'],
    globalSetup: 'test/support/setup.ts',
    provide: { hostName },
    poolOptions: { forks: { singleFork: true, isolate: false } },
    ...slow,
  },
})

export default defineConfig({
  esbuild: { jsx: 'automatic' },
  test: {
    maxWorkers: 2,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/unit/**/*.test.{ts,tsx}'], testTimeout: 60_000 } },
      { extends: true, test: { name: 'browser', include: ['test/browser/**/*.test.ts'], ...slow } },
      ...(Object.keys(HOSTS) as HostName[]).map(onHost),
    ],
  },
})
