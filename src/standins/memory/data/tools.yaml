# Names and parameters are the plugin's; the descriptions are our own wording.
- name: fish_remember
  description: 把关于用户的一件事存成长期记忆卡片。kind 和 key 都相同的旧卡片会被覆盖。
  parameters:
    type: object
    properties:
      kind:
        type: string
        enum: [profile, preference, boundary, impression, promise, episode]
        description: profile 用户的情况；preference 希望怎样被称呼和对待；boundary 不想要的；impression 你自己的猜测；promise 约定；episode 经历
      text: { type: string, description: 要记住的内容，一句话 }
      source: { type: string, description: 用户在本次对话最近 6 条消息里的原话，逐字照抄连续的一段 }
      key: { type: string, description: 可选的主题名，如“称呼”，以后可用它覆盖 }
      pinned: { type: boolean, description: 是否每次对话都带上；不填则除 promise 和 episode 外都带上 }
    required: [kind, text, source]
    additionalProperties: false
- name: fish_revise
  description: 用户更正了某件事时，改写对应的记忆卡片。
  parameters:
    type: object
    properties:
      id: { type: string, description: 卡片的 id，或它开头的至少 4 位 }
      text: { type: string, description: 改后的内容 }
      source: { type: string, description: 用户更正时的原话，逐字照抄 }
    required: [id, text, source]
    additionalProperties: false
- name: fish_forget
  description: 用户要求忘掉某件事时，删除对应的记忆卡片。
  parameters:
    type: object
    properties:
      id: { type: string, description: 卡片的 id，或它开头的至少 4 位 }
      source: { type: string, description: 用户要求忘掉时的原话，逐字照抄 }
    required: [id, source]
    additionalProperties: false
- name: fish_list
  description: 列出记忆卡片和它们的 id，新的在前，最多 100 条。
  read_only: true
  parameters: { type: object, properties: {}, additionalProperties: false }
