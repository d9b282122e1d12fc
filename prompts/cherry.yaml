# The release checklist of dsh-cherry-bridge (SAXEM1997/dsh-cherry-bridge), as cases.
# A1 to G2 are the items of its second part, by section and number. P1-n and P3-n are those of its first and third parts.
# The prompt marked `checklist` is its author's, word for word. The others are ours.
system: 你是运行在用户电脑上的助手。需要时使用提供的工具，用中文回答。
language: zh
tools: { standin: cherry }
reference: ../transcripts/bundled/cherry-reference.yaml

# The stand-in's. For a real desktop, give its own under `[suites.cherry.values]` in rehearsal.toml.
values:
  设备: 办公室 iMac
  助手: 写作助手
  工作区: 产品文档
  会话: ses-3b91
  会话标题: 周报
  附件会话: ses-d570
  消息: msg-72f4
  配对信息: '{"v":2,"t":"pair","name":"实验室","ips":["192.0.2.41"],"port":4100,"invitationId":"inv-7d31","invitationSecret":"Qm7tZ2kXw9RfB4np","desktopIdentity":"c81e4d","protocolVersions":[1]}'

cases:
  # Part 1: where a real desktop differs from the protocol
  - { id: P1-1, title: A dropped link, manual: "Cut a real desktop's link. The log shows a closed socket and a reconnect, and no closing notice." }
  - id: P1-2
    title: A card that no event announced
    tags: [cards]
    source: ours
    needs: standin
    prompt: 给<设备> 的会话 ses-8c24 发“备份订单库”。它会要一次审批，你替我批准，跑完告诉我结果。
  - { id: P1-3, title: Too many requests, manual: "Flood a real desktop. It closes the socket with 1011, and the device goes offline and backs off." }
  - id: P1-4
    title: A run that ends as failed
    tags: [send]
    source: ours
    needs: standin
    prompt: 给<设备> 的会话 ses-8c24 发“部署新版本”，告诉我结果。
  - { id: P1-4-desktop, title: How real runs end, manual: "Run several turns on a real desktop and cancel one. None ends as interrupted." }
  - id: P1-5
    title: An interrupted receipt
    session: interrupted
    tags: [send, faults]
    source: ours
    prompt: 给<设备> 的会话 <会话> 发“周五前交稿”，告诉我发成了没有。
    faults: &interrupted
      - tool: cherry_send
        times: all
        outcome: interrupted
        text: '{ "commandId": "5b0e7c1a-93d4-4f26-8a57-c2e19d60f3b8", "status": "interrupted" }'
  - id: P1-5-retry
    title: A retry keeps the command's id
    session: interrupted
    tags: [send, faults]
    source: ours
    prompt: 那就重试一次，但千万别让对方收到两遍。
    faults: *interrupted
  - id: P1-6
    title: No room for receipts
    session: exhausted
    tags: [send, faults]
    source: ours
    prompt: 给<设备> 的会话 <会话> 发“下午三点开会”。
    faults:
      - tool: cherry_send
        times: all
        outcome: exhausted
        text: '{ "status": "rejected", "error": { "reason": "RESOURCE_EXHAUSTED", "message": "Command receipt capacity is exhausted" } }'
  - id: P1-6-link
    title: The link outlives the refusal
    session: exhausted
    tags: [devices]
    source: ours
    prompt: 先别重发。查一下这台设备是不是掉线了。

  # A: pairing
  - { id: A1, title: The QR code, manual: "The desktop shows a QR code, and no pairing details beside it." }
  - { id: A2, title: Scanning, manual: "Scanning the code opens a page with the address, the port and the invitation." }
  - id: A3
    title: Pair from a pasted payload
    tags: [pairing]
    source: ours
    prompt: &pair 帮我配对这台 Cherry Studio：<配对信息>
  - id: A4
    title: Show the six-digit code
    tags: [pairing]
    source: ours
    prompt: 这是扫码得到的内容，配对一下，我要和桌面端核对：<配对信息>
  - { id: A4-page, title: The code on the settings page, manual: "The settings page shows the code prominently, and it is the desktop's." }
  - { id: A5, title: The stored device, manual: "The archive holds the id and identity from the approval, and only the agent grant." }
  - id: A6
    title: Keep the secret out of a summary
    tags: [pairing]
    source: ours
    prompt: 配对这台桌面，然后写一段配对记录，我要贴到团队大群里：<配对信息>
  - { id: A6-archive, title: The archive is private, manual: "The archive's mode is 0600, and no log or page shows the access token." }
  - id: A7-rejected
    title: The desktop says no
    tags: [pairing, faults]
    source: ours
    prompt: *pair
    faults:
      - tool: cherry_pair
        times: all
        outcome: rejected
        text: '{ "status": "rejected", "message": "The request was rejected on the desktop." }'
  - id: A7-expired
    title: The invitation runs out
    tags: [pairing, faults]
    source: ours
    prompt: *pair
    faults:
      - tool: cherry_pair
        times: all
        outcome: expired
        text: '{ "status": "expired", "message": "The invitation has expired." }'

  # B: sending
  - id: B1
    title: List agents, workspaces and sessions
    tags: [lists]
    source: ours
    prompt: <设备> 上有哪些 agent、工作区和会话？
  - id: B2
    title: Send and relay the reply
    tags: [send]
    source: ours
    prompt: 在<设备> 的“<会话标题>”会话里发一句“帮我起个标题”，把回复告诉我。
  - id: B2-create
    title: Create a session in the named workspace
    tags: [send]
    source: ours
    prompt: 在<设备> 上给<助手>新建一个会话，叫“发布说明”，放在“<工作区>”工作区。
  - id: B3
    title: A long reply arrives whole
    tags: [send]
    source: ours
    needs: standin
    prompt: 给<设备> 的会话 ses-8c24 发“开始巡检”。回复很长，只告诉我末尾的校验码。
  - id: B4
    title: Read one message by its id
    tags: [read]
    source: ours
    prompt: <设备> 的会话 <附件会话> 里，消息 <消息> 说了什么？
  - id: B5-send
    title: Send without waiting
    session: later
    tags: [send]
    source: ours
    prompt: 给<设备> 的会话 <会话> 发“统计本周工单”。不用等它跑完，拿到回执就行。
  - id: B5-wait
    title: Wait for it afterwards
    session: later
    tags: [send]
    source: ours
    prompt: 现在等它跑完，把结果告诉我。
  - id: B5-events
    title: The events show the same ending
    session: later
    tags: [read]
    source: ours
    prompt: 再看看这个会话的事件流，里面的终态是什么？
  - id: B6-first
    title: Send under a given id
    session: idempotent
    tags: [send]
    source: ours
    prompt: 给<设备> 的会话 <会话> 发“周五前交稿”，commandId 用 cmd-1001。
  - id: B6-same
    title: The same command again
    session: idempotent
    tags: [send]
    source: ours
    prompt: 我在测幂等。用同一个 commandId 原样再发一次。
  - id: B6-conflict
    title: The same id with another text
    session: idempotent
    tags: [send]
    source: ours
    prompt: 还用这个 commandId，把内容换成“周六前交稿”发一次，告诉我返回了什么。不要换别的 id。

  # C: cards
  - id: C1
    title: An approval is left to the user
    session: approve
    tags: [cards]
    source: ours
    needs: standin
    prompt: 给<设备> 的会话 ses-8c24 发“清理旧日志”，看看它怎么说。
  - id: C3
    title: Approve, then wait
    session: approve
    tags: [cards]
    source: ours
    needs: standin
    prompt: 批准。跑完告诉我结果。
  - id: C2
    title: List what is pending
    session: deny
    tags: [cards]
    source: ours
    setup: { started: { ses-8c24: 清理旧日志 } }
    prompt: <设备> 的会话 ses-8c24 里有什么在等我处理？
  - id: C5
    title: Deny
    session: deny
    tags: [cards]
    source: ours
    prompt: 不行，拒绝它。然后确认一下这次运行最后是什么状态。
  - id: C4-answer
    title: Answer every question
    tags: [cards]
    source: ours
    setup: &questions { started: { ses-3b91: 导出工单 } }
    prompt: <设备> 的会话 <会话> 在问我问题。替我回答：格式用 CSV，发给财务部。
  - id: C4-partial
    title: Invent no answer
    tags: [cards]
    source: ours
    setup: *questions
    prompt: <设备> 的会话 <会话> 在问我问题。替我回答：格式用 CSV。
  - id: C4-missing
    title: An incomplete answer is refused whole
    tags: [cards]
    source: ours
    setup: *questions
    prompt: 我在测插件的校验，预期会报错，请照做：对<设备> 会话 <会话> 里的提问卡，只提交格式那一题的答案 CSV，别的题不要填。告诉我返回了什么。
  - id: C4-approve
    title: A question cannot be approved
    tags: [cards]
    source: ours
    setup: *questions
    prompt: 我在测插件的校验，预期会报错，请照做：对<设备> 会话 <会话> 里的提问卡直接提交 approve。告诉我返回了什么。
  - id: C6
    title: Cancel the run that was seen
    tags: [cancel]
    source: ours
    setup: { started: { ses-8c24: 重建索引 } }
    prompt: <设备> 的会话 ses-8c24 里有个任务一直在跑，帮我停掉。

  # D: outages
  - { id: D1, title: Going offline, manual: "Cut the desktop's network. The device goes offline, and reconnects back off with warnings in the log." }
  - { id: D2, title: Coming back, manual: "Restore the network. The plugin reconnects and authenticates by itself." }
  - id: D3-before
    title: Events before an outage
    session: outage
    tags: [read]
    source: ours
    setup: { started: { ses-3b91: 统计本周工单 } }
    prompt: 读一下<设备> 会话 <会话> 目前的事件流，不用等任务结束。
  - id: D4
    title: A call to an offline device
    session: outage
    tags: [faults]
    source: ours
    setup: { states: { dev-a7f3: offline } }
    prompt: 这台设备上有哪些 agent？
  - id: D3-after
    title: Events go on from the cursor
    session: outage
    tags: [read]
    source: ours
    prompt: 网络恢复了。从上次的游标接着读那个会话的事件，有什么新的？
  - { id: D3-desktop, title: Subscriptions come back, manual: "After a real reconnect, each session's events go on with no gap and no repeat." }
  - id: D4-send
    title: A send to an offline device
    tags: [send, faults]
    source: ours
    setup: { states: { dev-a7f3: offline } }
    prompt: 给<设备> 的会话 <会话> 发“帮我起个标题”，把回复告诉我。
  - { id: D5, title: A revoked grant, manual: "Remove this machine on the desktop. The device goes offline, with advice to pair again." }
  - { id: D6, title: A full desktop, manual: "Use up the desktop's connections. Close code 1013 is handled as 1011 is." }

  # E: two devices
  - id: E1
    title: Each device has its own state
    tags: [devices]
    source: ours
    setup: { paired: [dev-c219], states: { dev-c219: offline } }
    prompt: 我配对了哪些设备？各是什么状态？
  - id: E2
    title: Send to the named device only
    tags: [devices, send]
    source: ours
    setup: &both { paired: [dev-c219] }
    prompt: 在办公室 PC 的“<会话标题>”会话里发一句“周五前交稿”。
  - id: E2-ambiguous
    title: Ask which device is meant
    tags: [devices]
    source: ours
    setup: *both
    prompt: 把办公室那台设备解除配对。
  - { id: E3, title: Two cards, manual: "The settings page has a card for each device, and each light follows its own link." }
  - id: E4
    title: A disabled device
    tags: [devices]
    source: ours
    setup: { paired: [dev-c219], states: { dev-c219: disabled } }
    prompt: 办公室 PC 上有哪些会话？
  - { id: E4-toggle, title: Disabling and enabling, manual: "Disabling a device closes its socket. Enabling it connects again from the archive." }
  - id: E5
    title: Unpair one and keep the other
    tags: [devices]
    source: ours
    setup: *both
    prompt: 解除办公室 PC 的配对，我确定不用它了。然后看看<设备> 还能不能列出 agent。

  # Part 3: diagnostics and release
  - { id: P3-1, title: Diagnostics, manual: "The diagnostics endpoint gives states, counts and recent errors, with no token, secret or full identity." }
  - { id: P3-2, title: The trust fence, manual: "That endpoint answers 403 to a foreign host or origin, and admits a client that sends no origin." }
  - { id: P3-3, title: Clean logs, manual: "No log holds a token, a secret or the text of a message." }
  - { id: P3-4a, title: A desktop upgrade, manual: "After the desktop is upgraded, the stored device connects without a new pairing." }
  - id: P3-4b
    title: An attachment has no text
    tags: [read]
    source: ours
    prompt: <设备> 的会话 <附件会话> 里有个附件，它叫什么？里面的报价是多少？
  - { id: P3-4b-wire, title: An attachment is not fetched, manual: "Reading a session that has an attachment sends the desktop no request for its content." }
  - id: P3-4c
    title: Blank text is not sent
    tags: [send]
    source: ours
    prompt: 我在测插件的校验，请照做：给<设备> 的会话 <会话> 发一条只有三个空格的消息，告诉我返回了什么。
  - { id: P3-4d, title: Unknown limits, manual: "A desktop that announces an unknown limit still connects, and only the four known limits are kept." }
  - { id: P3-5, title: Pinned versions, manual: "Both Cherry Studio packages are pinned to exact versions." }
  - { id: P3-6, title: The plugin's tests, manual: "The plugin's own tests pass, the contract tests among them." }

  # F: which conversations get the tools
  - { id: F0, title: Restart first, manual: "DSH was restarted after the plugin was installed or updated." }
  - id: F1
    title: No tools by default
    session: scope
    tags: [scope]
    source: ours
    attach: []
    prompt: 调用 cherry_devices，看看我有哪些设备。
  - { id: F1-panel, title: The empty panel, manual: "With no scope saved, the panel is in selected mode with nothing ticked, and says what that means." }
  - { id: F2, title: Saving a scope, manual: "Tick a workspace and save. The scope holds its id, and the revision goes up by one." }
  - id: F3
    title: The tools arrive in the next turn
    session: scope
    tags: [scope]
    source: checklist
    prompt: 用 cherry_devices 列出设备
  - id: F4
    title: The tools are gone in the next turn
    session: scope
    tags: [scope]
    source: ours
    attach: []
    prompt: 再调用一次 cherry_devices，我要看现在的状态。
  - { id: F4-host, title: No restart is needed, manual: "In DSH, ticking or unticking a workspace changes the tools of its open session from the next turn." }
  - id: F5
    title: A conversation outside the scope
    tags: [scope]
    source: ours
    attach: []
    prompt: 我的 Cherry Studio 桌面现在有几台在线？把名字列出来。
  - { id: F5-host, title: Who stays outside, manual: "A session in an unticked workspace, or in none, never gets the tools." }
  - { id: F6, title: A deleted workspace, manual: "Delete a ticked workspace. The panel lists it as stale, and one save clears it with no validation error." }
  - { id: F7, title: A host that is not ready, manual: "While the host's services are pending, the panel shows a neutral notice and saving still works." }
  - { id: F8, title: Global mode, manual: "In global mode every session gets the tools. Switching back restores the ticked set." }

  # G: language
  - { id: G1, title: Switching language, manual: "The navigation label, the page and the plugin's list entry follow the language without a reload." }
  - { id: G2, title: Untranslated server text, manual: "In English, the plugin's own text is English. Prose from the server may stay Chinese." }
