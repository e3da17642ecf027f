// Gives the model the resident section and the skill, and keeps both true to the host and the settings.
import * as Effect from 'effect/Effect'
import * as Queue from 'effect/Queue'
import * as ScopedRef from 'effect/ScopedRef'
import { specifierOf } from '../../capabilities/describe.ts'
import { modulesOn } from '../../contract/offers.ts'
import { feature, Graph, type Feature } from '../../services/Graph.ts'
import { Prompt } from '../../services/host/Prompt.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Shell } from '../../services/host/Shell.ts'
import { Skills } from '../../services/host/Skills.ts'
import { Capabilities } from '../capabilities/Capabilities.ts'
import { residentText } from './resident.ts'
import { type Situation, situationOf } from './situation.ts'
import { skillFor } from './skill.ts'

/** After the host's sections on tools. */
const ORDER = 3001

const situationNow: Effect.Effect<() => Situation, never, Graph | Settings | Capabilities> = Effect.map(
  Effect.all([Graph, Settings, Capabilities]),
  ([graph, settings, { all, offers }]) =>
    () => {
      const modules = modulesOn(offers.get())
      const offered = all.get().filter(capability => modules.includes(specifierOf(capability)))
      const hasSkill = graph.status().some(({ name, on }) => on && name === skill.name)
      return situationOf(offered, settings.get(), hasSkill, graph.find(Shell)?.dialect())
    },
)

const resident = feature({
  name: 'prompt',
  needs: [Prompt, Settings, Capabilities],
  start: Effect.gen(function* () {
    const prompt = yield* Prompt
    const situation = yield* situationNow
    yield* prompt.section({ name: 'dsh-live-ui:cards', order: ORDER, text: () => residentText(situation()) })
  }),
})

/** The host takes a skill's text once, so it is registered again whenever that would differ. */
const skill: Feature = feature({
  name: 'skill',
  needs: [Skills, Settings, Capabilities],
  start: Effect.gen(function* () {
    const skills = yield* Skills
    const situation = yield* situationNow
    const changes = yield* Queue.sliding<void>(1)
    for (const source of [yield* Settings, (yield* Capabilities).offers]) {
      yield* Effect.acquireRelease(
        Effect.sync(() => source.subscribe(() => Queue.unsafeOffer(changes, undefined))),
        unsubscribe => Effect.sync(unsubscribe),
      )
    }

    const registered = yield* ScopedRef.make(() => '')
    const refresh = Effect.gen(function* () {
      const next = skillFor(situation())
      if (next.content === (yield* ScopedRef.get(registered))) return
      // The name must be free before it is taken again.
      yield* ScopedRef.set(registered, Effect.succeed(''))
      yield* ScopedRef.set(registered, Effect.as(skills.register(next), next.content))
    })
    yield* refresh
    yield* Effect.forkScoped(Effect.forever(Effect.zipRight(Queue.take(changes), refresh)))
  }),
})

export const features: readonly Feature[] = [resident, skill]
