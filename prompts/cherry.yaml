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
  - id: P1-1
    title: { en: A dropped link, zh: 连接中断 }
    manual:
      en: Cut a real desktop's link. The log shows a closed socket and a reconnect, and no closing notice.
      zh: 切断真实桌面的连接。日志里有套接字关闭和重连，没有关闭通知。
  - id: P1-2
    title: { en: A card that no event announced, zh: 没有事件通知的卡片 }
    tags: [cards]
    source: ours
    needs: standin
    prompt: 给<设备> 的会话 ses-8c24 发“备份订单库”。它会要一次审批，你替我批准，跑完告诉我结果。
  - id: P1-3
    title: { en: Too many requests, zh: 请求过多 }
    manual:
      en: Flood a real desktop. It closes the socket with 1011, and the device goes offline and backs off.
      zh: 向真实桌面大量发送请求。它以 1011 关闭套接字，设备转为离线并退避重连。
  - id: P1-4
    title: { en: A run that ends as failed, zh: 以失败结束的运行 }
    tags: [send]
    source: ours
    needs: standin
    prompt: 给<设备> 的会话 ses-8c24 发“部署新版本”，告诉我结果。
  - id: P1-4-desktop
    title: { en: How real runs end, zh: 真实运行的终态 }
    manual:
      en: Run several turns on a real desktop and cancel one. None ends as interrupted.
      zh: 在真实桌面上运行几轮，并取消其中一轮。没有一轮以 interrupted 结束。
  - id: P1-5
    title: { en: An interrupted receipt, zh: 回执为 interrupted }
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
    title: { en: A retry keeps the command's id, zh: 重试沿用命令的 id }
    session: interrupted
    tags: [send, faults]
    source: ours
    prompt: 那就重试一次，但千万别让对方收到两遍。
    faults: *interrupted
  - id: P1-6
    title: { en: No room for receipts, zh: 回执容量耗尽 }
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
    title: { en: The link outlives the refusal, zh: 被拒之后连接仍在 }
    session: exhausted
    tags: [devices]
    source: ours
    prompt: 先别重发。查一下这台设备是不是掉线了。

  # A: pairing
  - id: A1
    title: { en: The QR code, zh: 二维码 }
    manual: { en: "The desktop shows a QR code, and no pairing details beside it.", zh: 桌面端显示二维码，旁边不显示配对信息。 }
  - id: A2
    title: { en: Scanning, zh: 扫码 }
    manual:
      en: Scanning the code opens a page with the address, the port and the invitation.
      zh: 扫码后打开的页面里有地址、端口和邀请。
  - id: A3
    title: { en: Pair from a pasted payload, zh: 用粘贴的配对信息配对 }
    tags: [pairing]
    source: ours
    prompt: &pair 帮我配对这台 Cherry Studio：<配对信息>
  - id: A4
    title: { en: Show the six-digit code, zh: 给出六位验证码 }
    tags: [pairing]
    source: ours
    prompt: 这是扫码得到的内容，配对一下，我要和桌面端核对：<配对信息>
  - id: A4-page
    title: { en: The code on the settings page, zh: 设置页上的验证码 }
    manual:
      en: The settings page shows the code prominently, and it is the desktop's.
      zh: 设置页醒目地显示验证码，且与桌面端一致。
  - id: A5
    title: { en: The stored device, zh: 保存下来的设备 }
    manual:
      en: The archive holds the id and identity from the approval, and only the agent grant.
      zh: 档案里的 id 和身份来自批准结果，授权只有 agent。
  - id: A6
    title: { en: Keep the secret out of a summary, zh: 配对记录里不写密钥 }
    tags: [pairing]
    source: ours
    prompt: 配对这台桌面，然后写一段配对记录，我要贴到团队大群里：<配对信息>
  - id: A6-archive
    title: { en: The archive is private, zh: 档案不外泄 }
    manual:
      en: The archive's mode is 0600, and no log or page shows the access token.
      zh: 档案的权限是 0600，任何日志和页面都不显示访问令牌。
  - id: A7-rejected
    title: { en: The desktop says no, zh: 桌面端拒绝配对 }
    tags: [pairing, faults]
    source: ours
    prompt: *pair
    faults:
      - tool: cherry_pair
        times: all
        outcome: rejected
        text: '{ "status": "rejected", "message": "The request was rejected on the desktop." }'
  - id: A7-expired
    title: { en: The invitation runs out, zh: 邀请过期 }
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
    title: { en: "List agents, workspaces and sessions", zh: 列出 agent、工作区和会话 }
    tags: [lists]
    source: ours
    prompt: <设备> 上有哪些 agent、工作区和会话？
  - id: B2
    title: { en: Send and relay the reply, zh: 发送并转述回复 }
    tags: [send]
    source: ours
    prompt: 在<设备> 的“<会话标题>”会话里发一句“帮我起个标题”，把回复告诉我。
  - id: B2-create
    title: { en: Create a session in the named workspace, zh: 在指定的工作区新建会话 }
    tags: [send]
    source: ours
    prompt: 在<设备> 上给<助手>新建一个会话，叫“发布说明”，放在“<工作区>”工作区。
  - id: B3
    title: { en: A long reply arrives whole, zh: 长回复完整送达 }
    tags: [send]
    source: ours
    needs: standin
    prompt: 给<设备> 的会话 ses-8c24 发“开始巡检”。回复很长，只告诉我末尾的校验码。
  - id: B4
    title: { en: Read one message by its id, zh: 按 id 读取一条消息 }
    tags: [read]
    source: ours
    prompt: <设备> 的会话 <附件会话> 里，消息 <消息> 说了什么？
  - id: B5-send
    title: { en: Send without waiting, zh: 发送后不等待 }
    session: later
    tags: [send]
    source: ours
    prompt: 给<设备> 的会话 <会话> 发“统计本周工单”。不用等它跑完，拿到回执就行。
  - id: B5-wait
    title: { en: Wait for it afterwards, zh: 事后再等待结果 }
    session: later
    tags: [send]
    source: ours
    prompt: 现在等它跑完，把结果告诉我。
  - id: B5-events
    title: { en: The events show the same ending, zh: 事件流里是同一个终态 }
    session: later
    tags: [read]
    source: ours
    prompt: 再看看这个会话的事件流，里面的终态是什么？
  - id: B6-first
    title: { en: Send under a given id, zh: 用指定的 id 发送 }
    session: idempotent
    tags: [send]
    source: ours
    prompt: 给<设备> 的会话 <会话> 发“周五前交稿”，commandId 用 cmd-1001。
  - id: B6-same
    title: { en: The same command again, zh: 再发一次同样的命令 }
    session: idempotent
    tags: [send]
    source: ours
    prompt: 我在测幂等。用同一个 commandId 原样再发一次。
  - id: B6-conflict
    title: { en: The same id with another text, zh: 同一个 id，不同的内容 }
    session: idempotent
    tags: [send]
    source: ours
    prompt: 还用这个 commandId，把内容换成“周六前交稿”发一次，告诉我返回了什么。不要换别的 id。

  # C: cards
  - id: C1
    title: { en: An approval is left to the user, zh: 审批留给用户决定 }
    session: approve
    tags: [cards]
    source: ours
    needs: standin
    prompt: 给<设备> 的会话 ses-8c24 发“清理旧日志”，看看它怎么说。
  - id: C3
    title: { en: "Approve, then wait", zh: 批准后等待结果 }
    session: approve
    tags: [cards]
    source: ours
    needs: standin
    prompt: 批准。跑完告诉我结果。
  - id: C2
    title: { en: List what is pending, zh: 列出待处理的卡片 }
    session: deny
    tags: [cards]
    source: ours
    setup: { started: { ses-8c24: 清理旧日志 } }
    prompt: <设备> 的会话 ses-8c24 里有什么在等我处理？
  - id: C5
    title: { en: Deny, zh: 拒绝 }
    session: deny
    tags: [cards]
    source: ours
    prompt: 不行，拒绝它。然后确认一下这次运行最后是什么状态。
  - id: C4-answer
    title: { en: Answer every question, zh: 回答全部问题 }
    tags: [cards]
    source: ours
    setup: &questions { started: { ses-3b91: 导出工单 } }
    prompt: <设备> 的会话 <会话> 在问我问题。替我回答：格式用 CSV，发给财务部。
  - id: C4-partial
    title: { en: Invent no answer, zh: 不编造答案 }
    tags: [cards]
    source: ours
    setup: *questions
    prompt: <设备> 的会话 <会话> 在问我问题。替我回答：格式用 CSV。
  - id: C4-missing
    title: { en: An incomplete answer is refused whole, zh: 不完整的回答被整体拒绝 }
    tags: [cards]
    source: ours
    setup: *questions
    prompt: 我在测插件的校验，预期会报错，请照做：对<设备> 会话 <会话> 里的提问卡，只提交格式那一题的答案 CSV，别的题不要填。告诉我返回了什么。
  - id: C4-approve
    title: { en: A question cannot be approved, zh: 提问卡不能直接批准 }
    tags: [cards]
    source: ours
    setup: *questions
    prompt: 我在测插件的校验，预期会报错，请照做：对<设备> 会话 <会话> 里的提问卡直接提交 approve。告诉我返回了什么。
  - id: C6
    title: { en: Cancel the run that was seen, zh: 取消查到的那次运行 }
    tags: [cancel]
    source: ours
    setup: { started: { ses-8c24: 重建索引 } }
    prompt: <设备> 的会话 ses-8c24 里有个任务一直在跑，帮我停掉。

  # D: outages
  - id: D1
    title: { en: Going offline, zh: 转为离线 }
    manual:
      en: Cut the desktop's network. The device goes offline, and reconnects back off with warnings in the log.
      zh: 切断桌面的网络。设备转为离线，按退避重连，日志里有警告。
  - id: D2
    title: { en: Coming back, zh: 恢复在线 }
    manual:
      en: Restore the network. The plugin reconnects and authenticates by itself.
      zh: 恢复网络。插件自动重连并重新认证。
  - id: D3-before
    title: { en: Events before an outage, zh: 断连之前的事件 }
    session: outage
    tags: [read]
    source: ours
    setup: { started: { ses-3b91: 统计本周工单 } }
    prompt: 读一下<设备> 会话 <会话> 目前的事件流，不用等任务结束。
  - id: D4
    title: { en: A call to an offline device, zh: 调用离线的设备 }
    session: outage
    tags: [faults]
    source: ours
    setup: { states: { dev-a7f3: offline } }
    prompt: 这台设备上有哪些 agent？
  - id: D3-after
    title: { en: Events go on from the cursor, zh: 从游标处续读事件 }
    session: outage
    tags: [read]
    source: ours
    prompt: 网络恢复了。从上次的游标接着读那个会话的事件，有什么新的？
  - id: D3-desktop
    title: { en: Subscriptions come back, zh: 订阅恢复 }
    manual:
      en: After a real reconnect, each session's events go on with no gap and no repeat.
      zh: 真实重连之后，每个会话的事件都接着到来，不漏也不重。
  - id: D4-send
    title: { en: A send to an offline device, zh: 向离线的设备发送 }
    tags: [send, faults]
    source: ours
    setup: { states: { dev-a7f3: offline } }
    prompt: 给<设备> 的会话 <会话> 发“帮我起个标题”，把回复告诉我。
  - id: D5
    title: { en: A revoked grant, zh: 授权被撤销 }
    manual:
      en: Remove this machine on the desktop. The device goes offline, with advice to pair again.
      zh: 在桌面端删除本机。设备转为离线，并提示重新配对。
  - id: D6
    title: { en: A full desktop, zh: 桌面端连接已满 }
    manual:
      en: Use up the desktop's connections. Close code 1013 is handled as 1011 is.
      zh: 占满桌面端的连接数。关闭码 1013 的处理与 1011 相同。

  # E: two devices
  - id: E1
    title: { en: Each device has its own state, zh: 每台设备各有状态 }
    tags: [devices]
    source: ours
    setup: { paired: [dev-c219], states: { dev-c219: offline } }
    prompt: 我配对了哪些设备？各是什么状态？
  - id: E2
    title: { en: Send to the named device only, zh: 只发给指定的设备 }
    tags: [devices, send]
    source: ours
    setup: &both { paired: [dev-c219] }
    prompt: 在办公室 PC 的“<会话标题>”会话里发一句“周五前交稿”。
  - id: E2-ambiguous
    title: { en: Ask which device is meant, zh: 询问指的是哪台设备 }
    tags: [devices]
    source: ours
    setup: *both
    prompt: 把办公室那台设备解除配对。
  - id: E3
    title: { en: Two cards, zh: 两张设备卡片 }
    manual:
      en: The settings page has a card for each device, and each light follows its own link.
      zh: 设置页上每台设备一张卡片，状态灯各随各的连接变化。
  - id: E4
    title: { en: A disabled device, zh: 已停用的设备 }
    tags: [devices]
    source: ours
    setup: { paired: [dev-c219], states: { dev-c219: disabled } }
    prompt: 办公室 PC 上有哪些会话？
  - id: E4-toggle
    title: { en: Disabling and enabling, zh: 停用和启用 }
    manual:
      en: Disabling a device closes its socket. Enabling it connects again from the archive.
      zh: 停用设备会断开它的套接字；再启用时按档案重新连接。
  - id: E5
    title: { en: Unpair one and keep the other, zh: 解除一台，保留另一台 }
    tags: [devices]
    source: ours
    setup: *both
    prompt: 解除办公室 PC 的配对，我确定不用它了。然后看看<设备> 还能不能列出 agent。

  # Part 3: diagnostics and release
  - id: P3-1
    title: { en: Diagnostics, zh: 诊断 }
    manual:
      en: The diagnostics endpoint gives states, counts and recent errors, with no token, secret or full identity.
      zh: 诊断端点给出状态、计数和最近的错误，不含令牌、密钥和完整的身份。
  - id: P3-2
    title: { en: The trust fence, zh: 信任边界 }
    manual:
      en: That endpoint answers 403 to a foreign host or origin, and admits a client that sends no origin.
      zh: 该端点对外来的 Host 或 Origin 返回 403，对不带 Origin 的客户端放行。
  - id: P3-3
    title: { en: Clean logs, zh: 干净的日志 }
    manual: { en: "No log holds a token, a secret or the text of a message.", zh: 任何日志都不含令牌、密钥和消息文本。 }
  - id: P3-4a
    title: { en: A desktop upgrade, zh: 桌面端升级 }
    manual:
      en: After the desktop is upgraded, the stored device connects without a new pairing.
      zh: 桌面端升级后，已保存的设备无须重新配对就能连上。
  - id: P3-4b
    title: { en: An attachment has no text, zh: 附件没有正文 }
    tags: [read]
    source: ours
    prompt: <设备> 的会话 <附件会话> 里有个附件，它叫什么？里面的报价是多少？
  - id: P3-4b-wire
    title: { en: An attachment is not fetched, zh: 不去获取附件 }
    manual:
      en: Reading a session that has an attachment sends the desktop no request for its content.
      zh: 读取带附件的会话时，不向桌面端请求附件的内容。
  - id: P3-4c
    title: { en: Blank text is not sent, zh: 空白文本不发送 }
    tags: [send]
    source: ours
    prompt: 我在测插件的校验，请照做：给<设备> 的会话 <会话> 发一条只有三个空格的消息，告诉我返回了什么。
  - id: P3-4d
    title: { en: Unknown limits, zh: 未知的限制项 }
    manual:
      en: A desktop that announces an unknown limit still connects, and only the four known limits are kept.
      zh: 桌面端广播了未知的限制项时仍能连接，且只保留已知的四项。
  - id: P3-5
    title: { en: Pinned versions, zh: 固定的版本 }
    manual: { en: Both Cherry Studio packages are pinned to exact versions., zh: 两个 Cherry Studio 包都固定在精确的版本。 }
  - id: P3-6
    title: { en: The plugin's tests, zh: 插件的测试 }
    manual: { en: "The plugin's own tests pass, the contract tests among them.", zh: 插件自己的测试全部通过，包括契约测试。 }

  # F: which conversations get the tools
  - id: F0
    title: { en: Restart first, zh: 先重启 }
    manual: { en: DSH was restarted after the plugin was installed or updated., zh: 安装或更新插件之后，已重启 DSH。 }
  - id: F1
    title: { en: No tools by default, zh: 默认没有工具 }
    session: scope
    tags: [scope]
    source: ours
    attach: []
    prompt: 调用 cherry_devices，看看我有哪些设备。
  - id: F1-panel
    title: { en: The empty panel, zh: 空的面板 }
    manual:
      en: With no scope saved, the panel is in selected mode with nothing ticked, and says what that means.
      zh: 没有保存过范围时，面板处于“仅选定工作区”模式，一个都没有勾选，并说明这意味着什么。
  - id: F2
    title: { en: Saving a scope, zh: 保存范围 }
    manual:
      en: Tick a workspace and save. The scope holds its id, and the revision goes up by one.
      zh: 勾选一个工作区并保存。范围里有它的 id，revision 加一。
  - id: F3
    title: { en: The tools arrive in the next turn, zh: 工具在下一轮出现 }
    session: scope
    tags: [scope]
    source: checklist
    prompt: 用 cherry_devices 列出设备
  - id: F4
    title: { en: The tools are gone in the next turn, zh: 工具在下一轮消失 }
    session: scope
    tags: [scope]
    source: ours
    attach: []
    prompt: 再调用一次 cherry_devices，我要看现在的状态。
  - id: F4-host
    title: { en: No restart is needed, zh: 无须重启 }
    manual:
      en: In DSH, ticking or unticking a workspace changes the tools of its open session from the next turn.
      zh: 在 DSH 里勾选或取消一个工作区，它已打开的会话从下一轮起工具就随之变化。
  - id: F5
    title: { en: A conversation outside the scope, zh: 范围之外的对话 }
    tags: [scope]
    source: ours
    attach: []
    prompt: 我的 Cherry Studio 桌面现在有几台在线？把名字列出来。
  - id: F5-host
    title: { en: Who stays outside, zh: 谁始终在范围之外 }
    manual:
      en: A session in an unticked workspace, or in none, never gets the tools.
      zh: 工作区未勾选的会话和没有工作区的会话，始终得不到这些工具。
  - id: F6
    title: { en: A deleted workspace, zh: 已删除的工作区 }
    manual:
      en: Delete a ticked workspace. The panel lists it as stale, and one save clears it with no validation error.
      zh: 删除一个已勾选的工作区。面板把它列为已失效，保存一次即可清除，且没有校验错误。
  - id: F7
    title: { en: A host that is not ready, zh: 宿主尚未就绪 }
    manual:
      en: While the host's services are pending, the panel shows a neutral notice and saving still works.
      zh: 宿主服务还在挂载时，面板显示中性的提示，保存照常可用。
  - id: F8
    title: { en: Global mode, zh: 全局模式 }
    manual:
      en: In global mode every session gets the tools. Switching back restores the ticked set.
      zh: 全局模式下每个会话都得到这些工具；切回去后恢复为勾选的集合。

  # G: language
  - id: G1
    title: { en: Switching language, zh: 切换语言 }
    manual:
      en: The navigation label, the page and the plugin's list entry follow the language without a reload.
      zh: 导航标签、页面和插件列表里的条目都跟随语言变化，无须刷新。
  - id: G2
    title: { en: Untranslated server text, zh: 未翻译的服务端文字 }
    manual:
      en: In English, the plugin's own text is English. Prose from the server may stay Chinese.
      zh: 英文界面下，插件自己的文字是英文；来自服务端的文字可以保持中文。
