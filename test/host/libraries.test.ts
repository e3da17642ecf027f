import { expect } from 'vitest'
import { startCdn } from '../support/cdn.ts'
import { test } from '../support/host.ts'

test('a card gets icons offline, and a CDN package on Retry that then outlives the CDN', async ({ ownStage, onTestFinished }) => {
  const cdn = await startCdn()
  onTestFinished(cdn.stop)
  const stage = await ownStage({ settings: { cdn: cdn.url } })
  await stage.card(`import { Check } from "lucide-react"
import { useAnswer } from "answer-kit"
export default () => <p><Check />{"answer-" + useAnswer()}</p>`)
  expect(await stage.alert()).toMatch(/"answer-kit".*404/)

  cdn.files['/answer-kit'] = 'import { useState } from "react"; export const useAnswer = () => useState(6 * 7)[0]'
  await stage.button('Retry').click()
  await stage.see('answer-42')
  await stage.see({ selector: 'svg.lucide-check' })
  expect(cdn.hits.filter(hit => !hit.startsWith('/answer-kit?'))).toEqual([])

  cdn.stop()
  await stage.restart()
  await stage.see('answer-42')
})
