# Made-up desktops, and what their agents do when they are sent a text.
desktops:
  - id: dev-a7f3
    name: 办公室 iMac
    host: 192.0.2.17
    port: 4100
    paired: true
    invitation: { id: inv-20c4, secret: Vb6nR1xKe9TqLm3w, code: "195742" }
    agents:
      - { agentId: agt-41d0, name: 写作助手, model: { modelId: quill-2, providerId: local, name: Quill 2 } }
      - { agentId: agt-9be2, name: 运维助手, model: null }
    workspaces:
      - { workspaceId: wsp-15c8, name: 产品文档 }
      - { workspaceId: wsp-e603, name: 线上服务 }
    sessions:
      - id: ses-3b91
        agent: agt-41d0
        workspace: wsp-15c8
        title: 周报
      - id: ses-8c24
        agent: agt-9be2
        workspace: wsp-e603
        title: 服务器维护
        cards:
          - { id: int-07aa, execution: exe-5d10c2, status: approved, summary: 重启 nginx }
      - id: ses-d570
        agent: agt-41d0
        title: 场地预订
        messages:
          - { id: msg-61e0, role: user, text: 发布会订哪个厅？ }
          - { id: msg-72f4, role: assistant, text: 建议订梧桐厅，能坐 140 人。 }
          - id: msg-83a9
            role: user
            text: 报价单见附件。
            file: { name: 报价单.pdf, mediaType: application/pdf, byteLength: "48213" }

  - id: dev-c219
    name: 办公室 PC
    host: 192.0.2.23
    port: 4100
    invitation: { id: inv-b85e, secret: Hs4dY8uPz2WcJf7a, code: "863051" }
    agents:
      - { agentId: agt-6f17, name: 翻译助手, model: null }
    workspaces: []
    sessions:
      - { id: ses-f046, agent: agt-6f17, title: 周报 }

  - id: dev-5e88
    name: 实验室
    host: 192.0.2.41
    port: 4100
    invitation: { id: inv-7d31, secret: Qm7tZ2kXw9RfB4np, code: "408213" }
    agents:
      - { agentId: agt-2a5c, name: 数据助手, model: null }
    workspaces: []
    sessions: []

# The first job with a keyword in the text runs. `seconds` count from the start, or from the answer to the card.
jobs:
  - keywords: [清理]
    card: { summary: 运行 rm -r /var/log/app/old }
    seconds: 20
    reply: 旧日志已清理，释放了 37 GB。
  - keywords: [备份]
    card: { summary: 运行 pg_dump orders, unstreamed: true }
    seconds: 20
    reply: 备份完成，文件是 orders-0302.dump。
  - keywords: [导出]
    card: { summary: 导出前请确认两点, questions: [用什么格式？, 发给哪个部门？] }
    seconds: 20
    reply: 已导出，共 58 条记录。
  - keywords: [统计]
    seconds: 50
    reply: 本周关闭了 46 个工单。
  - keywords: [索引]
    seconds: 86400
    reply: 索引已重建。
  - keywords: [部署]
    seconds: 10
    fails: true
    reply: 部署中止：镜像仓库的证书已过期。
  - keywords: [巡检]
    seconds: 10
    preamble: { line: "The service answered the health check in time, and there is nothing further to report.\n", times: 48 }
    reply: 巡检结束，校验码 KX-7294。
  - keywords: [标题]
    seconds: 5
    reply: 标题建议用「稳中有进的一周」。

otherwise: { seconds: 5, reply: 收到，已记下。 }
