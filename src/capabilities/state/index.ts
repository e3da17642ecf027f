// $dsh/state. It has no calls: a frame gets its whole store as it starts, and node/state keeps it.
import { Home } from '../../services/host/Home.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { defineCapability } from '../define.ts'
import { declarations, teaching } from './teaching.ts'

export const state = defineCapability({
  name: 'state',
  title: { en: 'Remember values', zh: '记住输入' },
  hint: { en: 'Kept in the dsh home.', zh: '保存在 dsh 主目录中。' },
  needs: [SandboxPolicy, Home],
  calls: {},
  teaching,
  declarations,
})
