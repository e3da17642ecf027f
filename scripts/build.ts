// Builds dist/. With names as arguments, builds only those targets.
import { writeNotices } from './build/notices.ts'
import { TARGETS } from './build/targets.ts'

const asked = process.argv.slice(2)
const unknown = asked.filter(name => !(name in TARGETS))
if (unknown.length > 0) throw new Error(`No such target: ${unknown.join(', ')}. There are: ${Object.keys(TARGETS).join(', ')}.`)

const built = await Promise.all(
  Object.entries(TARGETS).flatMap(([name, build]) => (asked.length === 0 || asked.includes(name) ? build() : [])),
)
if (asked.length === 0) writeNotices(built)
