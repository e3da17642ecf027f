// lucide-react as a collection: each icon's drawing is loaded by name, and a name that has none draws a placeholder.
import {
  createLucideIcon,
  Icon,
  LucideProvider,
  useLucideContext,
  type LucideIcon,
  type LucideIconData,
  type LucideProps,
} from 'lucide-react'
import { createElement, type ReactNode } from 'react'
import type { Collect } from '../../contract/packages.ts'

export { createLucideIcon, Icon, LucideProvider, useLucideContext }

type Drawing = LucideIconData

const PLACEHOLDER: Drawing = {
  name: 'placeholder',
  size: 24,
  node: [['rect', { x: '4', y: '4', width: '16', height: '16', rx: '4', strokeDasharray: '2 4', key: 'box' }]],
}

const pascalCase = (name: string): string => name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase())

export const collect: Collect = drawings => {
  /** By drawing, or by invented name. One component for each, or React would remount it as the card streams. */
  const made = new Map<unknown, LucideIcon>()

  function icon(name: string): LucideIcon {
    const drawing = drawings[name] as Drawing | undefined
    const known = made.get(drawing ?? name)
    if (known) return known
    if (!drawing) console.warn(`lucide-react has no icon named ${name}. A placeholder is drawn.`)
    const component = createLucideIcon(drawing ?? PLACEHOLDER)
    made.set(drawing ?? name, component)
    return component
  }

  function withIcons(others: Record<string, unknown>, names: () => string[]): object {
    const isIcon = (name: string | symbol): name is string => typeof name === 'string' && /^[A-Z]/.test(name) && !(name in others)
    return new Proxy(others, {
      get: (_, name) => (isIcon(name) ? icon(name) : Reflect.get(others, name)),
      has: (_, name) => isIcon(name) || name in others,
      ownKeys: () => [...new Set([...Object.keys(others), ...names()])],
      getOwnPropertyDescriptor: (_, name) =>
        isIcon(name) && name in drawings
          ? { get: () => icon(name), enumerable: true, configurable: true }
          : Reflect.getOwnPropertyDescriptor(others, name),
    })
  }

  const DynamicIcon = ({ name, fallback: _, ...props }: LucideProps & { name: string; fallback?: unknown }): ReactNode =>
    createElement(icon(pascalCase(name)), props)
  const icons = withIcons({}, () => Object.keys(drawings).filter(name => !/^Lucide|Icon$/.test(name)))
  return withIcons({ createLucideIcon, Icon, LucideProvider, useLucideContext, DynamicIcon, icons }, () => Object.keys(drawings))
}
