// Skills over the host's catalogue.
import * as Layer from 'effect/Layer'
import { type Skill, Skills } from '../../../services/host/Skills.ts'
import { registered } from '../../registered.ts'
import { type HostLayer, optional } from '../optional.ts'

const FOR_THE_MODEL = { source: 'runtime', invocation: { modelInvocable: true, userInvocable: false } } as const

interface Injected {
  readonly skills: { register(skill: Skill & typeof FOR_THE_MODEL): () => unknown }
}

export const layer: HostLayer = optional(Skills, ['skills'], ({ skills }: Injected) =>
  Layer.succeed(Skills, { register: skill => registered(() => skills.register({ ...skill, ...FOR_THE_MODEL })) }),
)
