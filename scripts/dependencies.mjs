// The first step of `npm start` and `npm test`: installs the dependencies unless they are current. JavaScript, since tsx is one.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

const read = path => JSON.parse(readFileSync(path, 'utf8'))
const { dependencies, devDependencies, engines } = read('package.json')

const least = engines.node.replace('>=', '')
if (process.versions.node.localeCompare(least, 'en', { numeric: true }) < 0) {
  console.error(`This needs Node ${least} or later, and this is Node ${process.versions.node}.`)
  process.exit(1)
}

// npm writes its record of node_modules last, so an install that was interrupted has none.
const RECORD = 'node_modules/.package-lock.json'
const installed = existsSync(RECORD) ? read(RECORD).packages : {}
const locked = read('package-lock.json').packages
const isCurrent = path => installed[path] !== undefined && installed[path].version === locked[path]?.version

if (!Object.keys({ ...dependencies, ...devDependencies }).every(name => isCurrent(`node_modules/${name}`))) {
  console.error('Installing the dependencies.')
  const flags = ['--include=dev', '--no-audit', '--no-fund', '--loglevel=error']
  process.exit(spawnSync('npm', ['install', ...flags], { stdio: 'inherit' }).status ?? 1)
}
