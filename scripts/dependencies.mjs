// The first step of `npm start` and `npm test`: installs the dependencies if any is missing. Plain JavaScript, since tsx is one.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

const { dependencies, devDependencies, engines } = JSON.parse(readFileSync('package.json', 'utf8'))

const least = engines.node.replace('>=', '')
if (process.versions.node.localeCompare(least, 'en', { numeric: true }) < 0) {
  console.error(`This needs Node ${least} or later, and this is Node ${process.versions.node}.`)
  process.exit(1)
}

if (!Object.keys({ ...dependencies, ...devDependencies }).every(name => existsSync(`node_modules/${name}/package.json`))) {
  console.error('Installing the dependencies.')
  process.exit(spawnSync('npm', ['install', '--include=dev', '--no-audit', '--no-fund'], { stdio: 'inherit' }).status ?? 1)
}
