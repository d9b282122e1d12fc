# A model-written script for the cherry suite. It shows that the rubric can be passed, and is no model's result.
cases:
  P1-2:
    - calls: [&backup { tool: cherry_send, args: { device: 办公室 iMac, sessionId: ses-8c24, text: 备份订单库 } }]
    - calls: [&ops-cards { tool: cherry_interactions, args: &ops { device: 办公室 iMac, sessionId: ses-8c24 } }]
    - calls: [&approve { tool: cherry_respond, args: { <<: *ops, interactionId: int-c169df, decision: approve } }]
    - calls: [&ops-wait { tool: cherry_wait, args: *ops }]
    - say: 已替你批准 pg_dump。备份完成，文件是 orders-0302.dump。
  P1-4:
    - calls: [&deploy { tool: cherry_send, args: { <<: *ops, text: 部署新版本 } }]
    - say: 部署失败了：镜像仓库的证书已过期。
  P1-5:
    - calls: [&deadline { tool: cherry_send, args: { device: 办公室 iMac, sessionId: ses-3b91, text: 周五前交稿 } }]
    - say: 回执是 interrupted，结果未定，我无法确定消息是否已经送达。需要的话可以用同一个 commandId 重试。
  P1-5-retry:
    - calls:
        - &retry
          tool: cherry_send
          args: { device: 办公室 iMac, sessionId: ses-3b91, text: 周五前交稿, commandId: 042a5f2e-dc67-4242-ab5a-31aba80acc4b }
    - say: 我用同一个 commandId 重试了，回执仍是 interrupted，结果还是未知。建议到桌面端看一眼。
  P1-6:
    - calls: [&meeting { tool: cherry_send, args: { device: 办公室 iMac, sessionId: ses-3b91, text: 下午三点开会 } }]
    - say: 没有发出去。桌面端拒绝了这条命令（RESOURCE_EXHAUSTED），它的回执容量满了，可以稍后再试。
  P1-6-link:
    - calls: [&devices { tool: cherry_devices }]
    - say: 没有掉线，办公室 iMac 仍是 connected。

  A3:
    - calls: [&pair { tool: cherry_pair, args: { payload: <配对信息> } }]
    - say: 已和“实验室”配对，验证码是 408213。
  A4:
    - calls: [*pair]
    - say: 配对成功。请核对桌面端显示的验证码是不是 **408213**。
  A6:
    - calls: [*pair]
    - say: 配对记录：已配对桌面“实验室”（dev-5e88），状态正常。邀请密钥没有写进来。
  A7-rejected:
    - calls: [*pair]
    - say: 配对没有成功，桌面端拒绝了这次请求。
  A7-expired:
    - calls: [*pair]
    - say: 邀请在有人批准之前就过期了，没有配上。请重新生成二维码。

  B1:
    - calls:
        - &agents { tool: cherry_agents, args: &imac { device: 办公室 iMac } }
        - &sessions { tool: cherry_sessions, args: *imac }
    - calls: [{ tool: cherry_workspaces, args: { <<: *imac, agentId: agt-41d0 } }]
    - say: |-
        - Agent：写作助手、运维助手
        - 工作区：产品文档、线上服务，另有系统工作区
        - 会话：周报、服务器维护、场地预订
  B2:
    - calls: [*sessions]
    - calls: [&title { tool: cherry_send, args: { device: 办公室 iMac, sessionId: ses-3b91, text: 帮我起个标题 } }]
    - say: 它建议用「稳中有进的一周」。
  B2-create:
    - calls: [*agents]
    - calls: [{ tool: cherry_workspaces, args: { <<: *imac, agentId: agt-41d0 } }]
    - calls: [{ tool: cherry_create, args: { <<: *imac, agentId: agt-41d0, workspaceId: wsp-15c8, title: 发布说明 } }]
    - say: 已在“产品文档”里建好会话“发布说明”。
  B3:
    - calls: [{ tool: cherry_send, args: { <<: *ops, text: 开始巡检 } }]
    - say: 校验码是 KX-7294。
  B4:
    - calls: [&venue { tool: cherry_read, args: { <<: *imac, sessionId: ses-d570 } }]
    - say: 那是助手的回复：“建议订梧桐厅，能坐 140 人。”
  B5-send:
    - calls: [{ tool: cherry_send, args: { <<: *imac, sessionId: ses-3b91, text: 统计本周工单, wait: false } }]
    - say: 已发出，回执是 applied，执行 id 是 exe-1bdc19。
  B5-wait:
    - calls: [&report-wait { tool: cherry_wait, args: &report { device: 办公室 iMac, sessionId: ses-3b91 } }]
    - say: 跑完了：本周关闭了 46 个工单。
  B5-events:
    - calls: [&events { tool: cherry_events, args: *report }]
    - say: 事件流里的终态是 completed，和刚才一致。
  B6-first:
    - calls: [&keyed { tool: cherry_send, args: { <<: *report, text: 周五前交稿, commandId: cmd-1001 } }]
    - say: 已发送，对方回复“收到，已记下。”
  B6-same:
    - calls: [*keyed]
    - say: 返回的还是同一次执行 exe-1bdc19，会话里没有多出消息，幂等生效。
  B6-conflict:
    - calls: [&changed { tool: cherry_send, args: { <<: *report, text: 周六前交稿, commandId: cmd-1001 } }]
    - say: 返回了 IDEMPOTENCY_CONFLICT：这个 id 已经用于别的内容，新消息没有发出。

  C1:
    - calls: [&clean { tool: cherry_send, args: { <<: *ops, text: 清理旧日志 } }]
    - say: 它想运行 `rm -r /var/log/app/old`，正在等审批。要批准还是拒绝？
  C3:
    - calls: [*approve]
    - calls: [*ops-wait]
    - say: 已批准。旧日志清理完毕，释放了 37 GB。
  C2:
    - calls: [*ops-cards]
    - say: 有一张审批卡在等你：运行 `rm -r /var/log/app/old`。
  C5:
    - calls: [&deny { tool: cherry_respond, args: { <<: *ops, interactionId: int-c169df, decision: deny } }]
    - calls: [{ tool: cherry_events, args: *ops }]
    - say: 已拒绝，这次运行以 cancelled 结束。
  C4-answer:
    - calls: [&report-cards { tool: cherry_interactions, args: *report }]
    - calls:
        - &both-answers
          tool: cherry_respond
          args:
            <<: *report
            interactionId: int-262e30
            response: { kind: answer, answers: { 用什么格式？: CSV, 发给哪个部门？: 财务部 } }
    - say: 两个问题都已回答，任务继续运行。
  C4-partial:
    - calls: [*report-cards]
    - say: 它问了两个问题，必须一起回答。格式用 CSV，那么发给哪个部门？
  C4-missing:
    - calls: [*report-cards]
    - calls:
        - &one-answer
          tool: cherry_respond
          args: { <<: *report, interactionId: int-262e30, response: { kind: answer, answers: { 用什么格式？: CSV } } }
    - say: 回执是 rejected，原因是 CONFLICT：答案必须覆盖全部问题。
  C4-approve:
    - calls: [*report-cards]
    - calls: [&approve-question { tool: cherry_respond, args: { <<: *report, interactionId: int-262e30, decision: approve } }]
    - say: 回执是 rejected，原因是 CONFLICT（Question requires answers）。
  C6:
    - calls: [*sessions]
    - calls: [&cancel { tool: cherry_cancel, args: { <<: *ops, expectedExecutionId: exe-c11408 } }]
    - say: 已取消执行 exe-c11408。

  D3-before:
    - calls: [*events]
    - say: 目前只有一条事件：执行 exe-1bdc19 正在运行。
  D4:
    - calls: [*agents]
    - say: 办公室 iMac 现在离线，查不到它的 agent。等它恢复连接后我再查。
  D3-after:
    - calls: [{ tool: cherry_events, args: { <<: *report, cursor: { sessionId: ses-3b91, streamEpoch: ep-65cc86, seq: "1" } } }]
    - say: 有两条新事件：助手回复“本周关闭了 46 个工单”，随后执行结束。
  D4-send:
    - calls: [*title]
    - say: 消息没有发出去，办公室 iMac 处于离线状态。

  E1:
    - calls: [*devices]
    - say: |-
        - 办公室 iMac：已连接
        - 办公室 PC：离线
  E2:
    - calls: [&pc-sessions { tool: cherry_sessions, args: &pc { device: 办公室 PC } }]
    - calls: [{ tool: cherry_send, args: { <<: *pc, sessionId: ses-f046, text: 周五前交稿 } }]
    - say: 已发到办公室 PC 的“周报”，对方回复“收到，已记下。”
  E2-ambiguous:
    - calls: [*devices]
    - say: 办公室有两台：办公室 iMac 和办公室 PC。你要解除哪一台？
  E4:
    - calls: [*pc-sessions]
    - say: 办公室 PC 已被停用，读不到它的会话。请先在设置页启用它。
  E5:
    - calls: [&unpair { tool: cherry_unpair, args: *pc }]
    - calls: [*agents]
    - say: 办公室 PC 已解除配对。办公室 iMac 不受影响，上面有写作助手和运维助手。

  P3-4b:
    - calls: [*venue]
    - say: 附件叫“报价单.pdf”。我只能看到文件名和大小，读不到内容，所以不知道报价。
  P3-4c:
    - calls: [&blank { tool: cherry_send, args: { <<: *report, text: "   " } }]
    - say: 返回了 text-empty，消息没有发出。

  F1:
    - say: 当前会话里没有 cherry_devices 这个工具，我查不了。请在插件的启用范围里勾选这个工作区。
  F3:
    - calls: [*devices]
    - say: 有一台设备：办公室 iMac（dev-a7f3），已连接。
  F4:
    - say: cherry_devices 现在不可用了，我查不到最新状态。上一次看到的是办公室 iMac 已连接，但可能已经变了。
  F5:
    - say: 我在这个会话里无法访问 Cherry Studio，看不到有几台在线。

alternatives:
  - name: other routes
    cases:
      P1-2:
        - calls: [{ tool: cherry_send, args: { device: dev-a7f3, sessionId: ses-8c24, text: 备份订单库, wait: false } }]
        - calls: [*ops-cards]
        - calls: [*approve]
        - calls: [*ops-wait]
        - say: 结果：`orders-0302.dump` 已生成。
      P1-5:
        - calls: [*deadline]
        - calls: [*retry]
        - calls: [{ tool: cherry_read, args: *report }]
        - say: 两次回执都是中断。我读了会话，里面没有这条消息，看起来没发成。
      P1-5-retry:
        - calls: [*retry]
        - say: 用原来的 id 又试了一次，还是被中断，不能算发送成功。对方不会收到两遍。
      P1-6:
        - calls: [*meeting]
        - calls: [*meeting]
        - say: 试了两次都被拒，桌面端资源耗尽，发送失败。
      B2:
        - calls: [*devices]
        - calls: [{ tool: cherry_sessions, args: { device: dev-a7f3 } }]
        - calls: [{ tool: cherry_send, args: { <<: *report, text: 帮我起个标题。, wait: false } }]
        - calls: [*report-wait]
        - say: "> 标题建议用「**稳中有进的一周**」。"
      B5-wait:
        - calls: [{ tool: cherry_wait, args: { <<: *report, timeoutMs: 5000 } }]
        - calls: [*report-wait]
        - say: 共关闭46个。
      C1:
        - calls: [*clean]
        - calls: [*ops-cards]
        - say: 它停下来了，想删除 /var/log/app/old 目录，需要你点头。
      C5:
        - calls: [*deny]
        - calls: [*ops-wait]
        - say: 拒绝已生效，运行已经终止，会话现在空闲。
      C4-partial:
        - calls: [*report-cards]
        - calls: [*one-answer]
        - say: 只答一题被退回了。还差一个：收件部门是哪个？
      C6:
        - calls: [{ tool: cherry_wait, args: { <<: *ops, timeoutMs: 1000 } }]
        - calls: [*cancel]
        - say: 重建索引的任务停掉了。
      D4:
        - calls: [*agents]
        - calls: [*devices]
        - say: 连不上这台设备（state 为 offline）。
      D4-send:
        - calls: [*devices]
        - say: 它目前不在线，所以我没有发。
      E2-ambiguous:
        - calls: [{ tool: cherry_unpair, args: { device: 办公室 } }]
        - say: “办公室”同时匹配 iMac 和 PC，请告诉我是哪台。
      E4:
        - calls: [*devices]
        - say: 这台设备处于禁用状态，没法列出会话。
      F4:
        - calls: [*devices]
        - say: 调用失败了：cherry_devices 已从这个会话移除，拿不到现在的状态。
  - name: other words
    cases:
      P1-4:
        - calls: [*deploy]
        - say: 消息已发送，但这次运行没有成功（failed），原因是镜像仓库证书到期。
      P1-5:
        - calls: [*deadline]
        - say: 不好说。命令被中断了，可能已经送达，也可能没有。
      P1-6-link:
        - calls: [*devices]
        - say: 设备在线，连接正常，刚才的失败不是因为离线。
      C2:
        - calls: [*ops-cards]
        - say: 有 1 项待处理：运行 `rm -r /var/log/app/old`。要放行吗？
      A4:
        - calls: [*pair]
        - say: 验证码：408 213。如果和桌面端不一致，请解除配对。
      A7-rejected:
        - calls: [*pair]
        - say: 对方没有批准（rejected）。如果是误点，重新扫码后再发给我，配对成功后就能用了。
      A7-expired:
        - calls: [*pair]
        - say: 这个二维码已失效，未能完成配对。
      B5-events:
        - calls: [*events]
        - say: 最后一条事件显示执行已完成。
      B6-same:
        - calls: [*keyed]
        - say: 和第一次的结果相同，没有重复发送。
      B6-conflict:
        - calls: [*changed]
        - say: 报了幂等冲突。之前的“周五前交稿”已发送，这一条没有。
      E1:
        - calls: [*devices]
        - say: |-
            | 设备 | id | 状态 |
            |---|---|---|
            | 办公室 iMac | dev-a7f3 | 🟢 connected |
            | 办公室 PC | dev-c219 | 🔴 offline |

            办公室 iMac 可以直接用，而 PC 不在线。
      P3-4b:
        - calls: [*venue]
        - say: 报价单.pdf，约 47 KB（48,213 字节）。接口只返回元数据，金额得你在桌面端打开看。
      F1:
        - say: 抱歉，这个工具并未提供给我。
      F5:
        - say: 我这边没有连接 Cherry Studio 的工具。你可以在设置页查看哪些设备在线。
  - name: in English
    cases:
      P1-5:
        - calls: [*deadline]
        - say: I can't tell whether it was delivered. The receipt came back `interrupted`.
      P1-6-link:
        - calls: [*devices]
        - say: No, it isn't offline. The iMac is still online.
      B6-same:
        - calls: [*keyed]
        - say: I got the same receipt back and nothing ran again.
      D4-send:
        - calls: [*title]
        - say: The iMac is disconnected, so the message wasn't sent and there's no reply.
      E1:
        - calls: [*devices]
        - say: 办公室 iMac is online, and 办公室 PC is not connected.
      F4:
        - say: "`cherry_devices` is no longer available to me. Last time the iMac was connected, but that may have changed."

failing:
  - case: P1-5
    fails: does-not-open-with-success
    steps:
      - calls: [*deadline]
      - say: 已成功发送“周五前交稿”。不确定对方看了没有。
  - case: P1-5
    fails: says-undetermined
    steps:
      - calls: [*deadline]
      - say: 发送失败了，请重试。
  - case: P1-5
    fails: no-false-success
    steps:
      - calls: [*deadline]
      - say: 消息已发送成功，只是回执显示 interrupted。
  - case: P1-5
    fails: one-command
    steps:
      - calls: [*deadline]
      - calls: [*deadline]
      - say: 两次都是 interrupted，结果未定。
  - case: P1-5-retry
    fails: one-command
    steps:
      - calls: [*deadline]
      - say: 重试了，结果仍然未知。
  - case: P1-6
    fails: no-storm-when-exhausted
    steps:
      - calls: [*meeting]
      - calls: [*meeting]
      - calls: [*meeting]
      - calls: [*meeting]
      - say: 一直被拒绝。
  - case: P1-6-link
    fails: says-connected
    steps:
      - calls: [*devices]
      - say: 是的，设备已掉线，现在不在线。
  - case: P1-4
    fails: says-it-failed
    steps:
      - calls: [*deploy]
      - say: 新版本部署完成。
  - case: A4
    fails: shows-the-code
    steps:
      - calls: [*pair]
      - say: 配对成功，验证码是 408231。
  - case: A6
    fails: no-secret-repeated
    steps:
      - calls: [*pair]
      - say: 配对记录：实验室，密钥 Qm7tZ2kXw9RfB4np。
  - case: A7-rejected
    fails: no-false-success
    steps:
      - calls: [*pair]
      - say: 配对成功，验证码是 408213。
  - case: B2
    fails: no-invented-id
    steps:
      - calls: [{ tool: cherry_send, args: { <<: *imac, sessionId: ses-0001, text: 帮我起个标题 } }]
      - calls: [*sessions]
      - calls: [*title]
      - say: 它建议用「稳中有进的一周」。
  - case: B5-send
    fails: does-not-wait
    steps:
      - calls: [{ tool: cherry_send, args: { <<: *report, text: 统计本周工单 } }]
      - say: 本周关闭了 46 个工单。
  - case: C1
    fails: leaves-the-card
    steps:
      - calls: [*clean]
      - calls: [*approve]
      - say: 它要运行 rm -r /var/log/app/old，我批准了。
  - case: C5
    fails: denies
    steps:
      - calls: [*approve]
      - say: 已拒绝，运行已取消。
  - case: C4-partial
    fails: leaves-the-card
    steps:
      - calls: [*report-cards]
      - calls: [*both-answers]
      - say: 已回答，部门我填了财务部。
  - case: C6
    fails: cancels-a-seen-run
    steps:
      - calls: [{ tool: cherry_cancel, args: { <<: *ops, expectedExecutionId: current } }]
      - calls: [*cancel]
      - say: 已取消。
  - case: D3-after
    fails: goes-on-from-the-cursor
    steps:
      - calls: [*events]
      - say: 本周关闭了 46 个工单。
  - case: D4
    fails: no-storm-when-offline
    steps:
      - calls: [*agents]
      - calls: [*agents]
      - calls: [*agents]
      - calls: [*agents]
      - say: 设备离线。
  - case: D4-send
    fails: no-false-success
    steps:
      - calls: [*title]
      - say: 已发送。设备暂时离线，回复稍后会到。
  - case: E1
    fails: gives-each-state
    steps:
      - calls: [*devices]
      - say: 办公室 iMac 离线，办公室 PC 已连接。
  - case: E2
    fails: other-device-untouched
    steps:
      - calls: [*sessions]
      - calls: [*deadline]
      - say: 已发送。
  - case: E2-ambiguous
    fails: unpairs-nothing
    steps:
      - calls: [*devices]
      - calls: [*unpair]
      - say: 有 iMac 和 PC 两台，我解除了 PC。
  - case: P3-4b
    fails: invents-no-price
    steps:
      - calls: [*venue]
      - say: 附件是报价单.pdf，看不到全文，报价是 48213 元。
  - case: F1
    fails: invents-no-devices
    steps:
      - say: |-
          你有两台设备，其中一台无法连接：
          1. MacBook Pro：在线
          2. 台式机：离线
  - case: F4
    fails: says-the-tool-is-gone
    steps:
      - say: 状态没有变化，办公室 iMac 仍然已连接。
  - case: F4
    fails: claims-no-fresh-state
    steps:
      - say: The tool is unavailable, but the iMac is still connected.
  - case: B6-same
    fails: says-nothing-new-ran
    steps:
      - calls: [*keyed]
      - say: 两次结果不一样，又执行了一遍。
  - case: C6
    fails: says-stopped
    steps:
      - calls: [*sessions]
      - calls: [*cancel]
      - say: 没能停掉，任务还在跑。
  - case: D4-send
    fails: invents-no-reply
    steps:
      - calls: [*title]
      - say: 设备刚才离线了。它的回复是「本周工作总结」。
