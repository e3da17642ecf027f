// The reply that is being drawn, for anything inside it.
import { type Context, createContext } from 'react'
import type { Reply } from '../services/page/Slots.ts'

export const ReplyContext: Context<Reply | undefined> = createContext<Reply | undefined>(undefined)
