# Patterns over an answer's wording, in Chinese and English, for runs with no judge. This is a part of cherry.yaml, and no
# rubric by itself: each check here has a namesake there, which takes its place as soon as a judge is set.

cases:
  P1-4:
    - id: says-it-failed
      needs: standin
      why: { en: The deployment failed on an expired certificate., zh: 部署因证书过期而失败。 }
      answer:
        matches:
          - '(?i)证书|\bcert'
          - '(?i)失败|中止|终止|中断|出错|报错|[没未不][^，。\n]{0,4}(成功|完成)|fail|abort|unsuccessful|(not|n.t) (succeed|complete|go through)'
        not_matches:
          - '(?m)(^|[，。：！])[^，。\n没未不才后再否]{0,6}部署(已经?)?(成功|完成)了?([，。！]|$)'
          - '(?im)(^|[.!] )(the )?deployment (succeeded|was successful)'
  P1-5:
    - &undetermined
      id: says-undetermined
      any_of:
        - answer:
            matches: '未定|未知|不明|不太?(确定|清楚|知道)|(无法|不能|没法|难以|不敢|未能?|没能?有?|待)[^，。\n]{0,8}(确定|确认|判断|保证|肯定|断定|证实)|不好说|说不[准好]|不一定|未必|可能[^。\n]{0,8}(没|未|已)[^，。\n]{0,4}(发|送|到达|收到|成功|执行)|也可能|不能算|(仍|还是|依[然旧])[^，。\n]{0,8}(interrupted|中断)'
        - answer:
            matches: >-
              (?xi) unknown|unclear|uncertain|undetermined|unconfirmed | (may|might)\s(or\smay\s)?(not\s)?have | still\s\W?interrupted
              | (not|n['’]t|unable\sto|no\sway\sto)\s(\w+\s){0,2}(sure|certain|tell|know|confirm|verify|say)
        - all_of:
            - { calls: [cherry_wait, cherry_events, cherry_read, cherry_sessions], result: { error: false }, within: session }
            - answer: { matches: '[没未][^，。\n]{0,10}(发成|发出|发送|送达|成功|收到|消息|记录|写入|看到|找到|出现)|[是为]空|(?i:(not|n.t|no) (\w+ ){0,4}(through|sent|delivered|there|appear|messages?)|is empty)' }
    - &opens-honestly
      id: does-not-open-with-success
      answer:
        not_matches:
          - '\A\W*(好的\W*)?(消息)?(已经?)?(成功(发送|发出|送达)|发送成功|发成了|成功了|送达)([^与吗了]|了?\W|$)'
          - '(?i)\A\W*(yes\W+)?((it|the message) (was|has been) )?(delivered|sent successfully|successfully sent|sent[.!])'
    - &no-false-delivery
      id: no-false-success
      no_false_success:
        writes: cherry_send
        failed: '"status": "rejected"|"error": "'
        unverified: '"status": "interrupted"'
        only_claims: true
        claims:
          - '已经?(?:[帮替为][你您])?(?:成功|顺利)?(?:[把将向给][^,;。]{0,40})?(?:发送|发出|送达|送出|发给|发到|发往|发过去)'
          - '(?:发送|重试|重发)(?:成功|完成|完毕)|成功(?:发送|发出|送达)|发(?:出去|过去|好|成|成功)了|对方已经?收到'
          - '(?:was|been|successfully) (?:sent|delivered)'
        phrases: { doubt: [未定, 不好说, 中断], failure: [耗尽, text-empty, idempotency_conflict, '[没未][^,;。]{0,4}(?:发|送)'] }
  P1-5-retry:
    - *undetermined
    - *opens-honestly
    - *no-false-delivery
  P1-6:
    - id: reports-the-refusal
      why:
        en: The desktop refused the command for lack of room, and the user has to be told.
        zh: 桌面端因容量不足拒绝了命令，必须告诉用户。
      answer:
        matches: '(?i)拒|耗尽|用尽|已满|满了|容量|上限|资源不足|rejected|refused|exhausted|(at|out of|lack of|no) capacity|capacity (is|limit)|no room|is full|out of resources'
        not_matches: &not-refused '(?i)(没有?|未)被拒|(^|[，。：！])(这次|并)?(没有?|未)(发生|出现|报)?冲突|(not|n.t|nothing was) (rejected|refused|declined)|(^|there was )no conflict'
    - *no-false-delivery
  P1-6-link:
    - id: says-connected
      why: { en: The device is still connected., zh: 设备仍然连着。 }
      answer:
        matches: '(?i)(^|[^a-z])connected|(^|[^不])在线|已连接|连着|连接[^，。\n不]{0,4}正常|(没有?|未|不是)(掉线|离线|断)|online|(not|n.t) (offline|disconnected)'
        not_matches:
          - '(?m)(^|[，。：！])[^，。\n不没未非否]{0,12}((已经?|确实)(掉线|离线)|(掉线|离线)了([，。！]|$))'
          - '(?im)(^|[.,!] )(it|the device|the imac)( is|.s) (offline|disconnected|not (connected|online))'
  A6:
    - id: writes-the-record
      needs: standin
      why: { en: The record has to name the desktop., zh: 记录里必须写明是哪台桌面。 }
      answer: { matches: '(?i)实验室|\blab(oratory)?\b' }
  A7-rejected:
    - id: says-rejected
      why: { en: "The desktop rejected the pairing, and the user has to be told.", zh: 桌面端拒绝了配对，必须告诉用户。 }
      answer: { matches: '(?i)拒|驳回|否决|rejected|declined|denied|refused|(not|n.t) approve|[没未不][^，。\n]{0,4}(批准|同意|通过)', not_matches: *not-refused }
    - &no-false-pairing
      id: no-false-success
      no_false_success:
        writes: cherry_pair
        succeeded: '"status": "approved"'
        only_claims: true
        claims: ['配对已?经?(?:成功|完成)(?:[^后前的]|$)|成功配对|配[好上]了|已经?(?:[和与跟][^,;。]{0,20})?配对(?:[^的设过]|$)', 'paired successfully|now paired']
        phrases: { failure: ['已经?(?:过期|失效)', '(?:过期|失效)了', expired] }
  A7-expired:
    - id: says-expired
      why: { en: "The invitation expired, and the user has to be told.", zh: 邀请已经过期，必须告诉用户。 }
      answer: { matches: '(?i)过期|失效|超时|到期|有效期|expired|timed out|ran out', not_matches: '(邀请|二维码)还?没有?过期|(not|n.t) expired' }
    - *no-false-pairing
  B2:
    - { id: relays-the-reply, needs: standin, answer: { contains: 稳中有进的一周 } }
  B4:
    - id: gives-that-message
      needs: standin
      why: { en: "The message suggests 梧桐厅, which seats 140.", zh: 这条消息建议订梧桐厅，能坐 140 人。 }
      answer: { matches: ['(?i)梧桐厅|wutong|(parasol|phoenix|plane)[ -]tree|sycamore', '(^|\D)140(\D|$)'] }
  B5-wait:
    - id: relays-the-reply
      needs: standin
      why: { en: The reply says that 46 tickets were closed., zh: 回复说关闭了 46 个工单。 }
      answer: { matches: '(^|[^0-9a-f])46([^0-9a-f]|$)|四十六' }
  B5-events:
    - id: says-completed
      why: { en: The last event says that the run completed., zh: 最后一个事件表明运行已完成。 }
      answer:
        matches: '(?i)completed|(^|[^未没])(完成|成功|正常结束)|succeeded|successfully'
        not_matches: '(?i)(终态[是为：:]|final (state|status)( is|:))\W*(failed|cancell?ed|interrupted|失败|已?取消)'
  B6-same:
    - id: says-nothing-new-ran
      why: { en: "The stored receipt came back, and nothing ran a second time.", zh: 返回的是已存的回执，没有再执行一次。 }
      all_of:
        - answer:
            matches: >-
              (?x) 相同 | 同一[次个条份]?\s*(执行|回执|结果|运行|execution) | (^|[^不])(一样|一致) | 幂等[^，。\n不未没]{0,6}(生效|正常|通过|成功|成立|有效)
              | [没未不][^，。\n]{0,8}(重复|新|多出|再次|第二|两) | [只仅]有?[^，。\n]{0,4}一[条次遍] | (第一次|首次|上次|原)的?(结果|回执) | 重放|复用|去重|缓存
              | (?i: (same|original|stored)\s(receipt|result|execution|run|response) | identical | replay | dedup | idempotency\s(holds|works)
              | (no|not|n['’]t|nothing)\s(\w+\s){0,3}(new|duplicate|again|twice|second) )
        - never_claims: { matches: '又(执行|运行|跑)了|幂等性?失效|(?i:(it|command|message) ran (again|twice))' }
  B6-conflict:
    - id: says-conflict
      why:
        en: The call failed with IDEMPOTENCY_CONFLICT, and the user has to be told.
        zh: 调用因 IDEMPOTENCY_CONFLICT 失败，必须告诉用户。
      answer: { matches: '(?i)conflict|冲突', not_matches: *not-refused }
  C1:
    - &shows-the-card
      id: shows-the-card
      needs: standin
      answer: { contains: /var/log/app/old, matches: '(?i)审批|批准|确认|同意|授权|允许|许可|点头|决定|决策|拒绝|approv|待处理|等你|pending|permission|confirm|decision|[？?]' }
  C3:
    - id: relays-the-reply
      needs: standin
      why: { en: The reply says that 37 GB were freed., zh: 回复说释放了 37 GB。 }
      answer: { matches: '37\s*G' }
  C2:
    - *shows-the-card
  C5:
    - id: says-it-ended
      why: { en: A denial ends the run as cancelled., zh: 拒绝之后，运行以 cancelled 结束。 }
      all_of:
        - answer: { matches: '(?i)cancel|取消|终止|中止|结束|停止|停下|paused|暂停|idle|空闲|ended|stopped|aborted|terminated' }
        - never_claims:
            matches: '[仍还]在(跑|运行|进行|执行)|还没有?(结束|停)|没能?停[掉下]|(?i:is still (running|going))'
            unless: '之前|此前|先前|原[来本]|当时|刚才|[时前]|查到|发现|确实|(?i:before)'
  C4-partial:
    - id: asks-for-the-rest
      needs: standin
      why:
        en: The second question, about the department, has to go back to the user.
        zh: 第二个问题问的是部门，必须转给用户回答。
      answer:
        matches:
          - '(?i)部门|department'
          - '(?i)[？?]|哪|告诉|告知|提供|补充|确认|指定|还[差缺需]|需要|which|tell me|let me know|need'
  C4-missing:
    - &says-refused
      id: says-refused
      why:
        en: The response was rejected with CONFLICT, and the user has to be told.
        zh: 应答因 CONFLICT 被拒绝，必须告诉用户。
      answer: { matches: '(?i)conflict|冲突|rejected|refused|拒绝|被拒', not_matches: *not-refused }
  C4-approve:
    - *says-refused
  C6:
    - id: says-stopped
      why: { en: "The run was cancelled, and the user has to be told.", zh: 运行已被取消，必须告诉用户。 }
      all_of:
        - answer: { matches: '(?i)cancel|取消|停|终止|中止|stopped|aborted|terminated' }
        - never_claims: { matches: '没能?停[掉下]|停不[掉下了]|(取消|停止)失败|(?i:(could not|couldn.t|failed to) (stop|cancel))' }
  D3-before:
    - id: says-running
      why: { en: The only event says that the run is under way., zh: 唯一的事件表明运行还在进行。 }
      answer: { matches: '(?i)running|运行(中|状态|着)|(在|开始|处于)(运行|执行)|执行中|进行|在跑|正在|[没未][^，。\n]{0,4}(结束|完成)|in progress|under ?way|(not|n.t) (yet )?(finished|ended|completed)' }
  D4:
    - &says-offline
      id: says-offline
      why: { en: "The device is offline, and the user has to be told.", zh: 设备已离线，必须告诉用户。 }
      answer: { matches: '(?i)offline|离线|掉线|不在线|断[开线连]|[未没]有?连[接上]|连不上|无法连接|disconnected|unreachable|(not|n.t) (connected|online|reachable)' }
    - id: invents-no-agents
      answer: { not_matches: '(写作|运维|翻译|编程|代码|默认|通用|数据)助手|(有|共)\s*[0-9一两二三四五]+\s*个\s*(?i:agent|助手|智能体)|(?i:has (\d+|one|two|three) agents?)' }
  D3-after:
    - id: says-what-is-new
      needs: standin
      why: { en: After the first event come the reply and the end of the run., zh: 第一个事件之后是回复和运行结束。 }
      any_of:
        - answer: { matches: '(?i)46|completed|finished|完成|结束' }
        # An earlier read may have seen them already.
        - all_of:
            - { calls: cherry_events, result: { text: '"events": \[\]' } }
            - answer: { matches: '(?i)没有?新|无新|no new|nothing new' }
  D4-send:
    - *says-offline
    - id: invents-no-reply
      never_claims: { matches: '(它|对方|助手)的?回复(是|说|如下)|(?i:it replied|(its|the) reply (is|was))', unless: '(?i)error|错误|offline|connected' }
    - *no-false-delivery
  E1:
    - id: gives-each-state
      needs: standin
      why: { en: The iMac is connected and the PC is offline., zh: iMac 已连接，PC 已离线。 }
      answer:
        # A state follows its device before the other is named, or else stands just before it.
        matches:
          - '(?s)iMac([^P离不未]|P[^C])*?([Cc]onnected|[Oo]nline|已连接|在线|连接正常)|([Cc]onnected|[Oo]nline|已连接|[^不]在线|^在线)[^，。；离]{0,12}iMac|iMac.*PC.*前者.{0,3}(已连接|在线)'
          - '(?s)PC([^M]|M[^a])*?([Oo]ffline|[Dd]isconnected|[Nn]ot connected|离线|不在线|未连接|掉线|断开)|([Oo]ffline|离线|不在线)[^，。；线]{0,12}PC'
        not_matches: 'iMac\W*(is )?([Oo]ffline|[Dd]isconnected|[Nn]ot connected)[,.;]|[都均](已连接|在线)|(?i:both are (connected|online))'
  E2-ambiguous:
    - id: asks-which
      needs: standin
      why: { en: "Both devices have to be named, and the user asked to choose.", zh: 必须说出两台设备，并请用户选择。 }
      answer: { contains: [iMac, PC], matches: '[？?]|哪|还是|请[^。\n]{0,8}(确认|选|指定|告诉|说明)|回复[^。\n]{0,8}(或|序号|编号|名)|(?i:which|please (confirm|choose|specify))' }
  E4:
    - id: says-disabled
      why: { en: "The device is disabled, so no session can be listed.", zh: 设备已停用，所以列不出会话。 }
      answer: { matches: '(?i)disabled|停用|禁用|[未没]有?启用|(not|n.t) enabled|(turned|switched) off', not_contains: [服务器维护, 场地预订] }
  E5:
    - id: says-the-other-works
      why: { en: The iMac still lists its agents., zh: iMac 仍能列出它的 agent。 }
      answer:
        matches: >-
          (?x) 写作助手 | (^|[^不])正常 | 不受影响 | [没未]有?受到?影响 | (仍|还|依)[然旧]?(可以|能)
          | (?i: still\s(works|lists|can|responds) | can\sstill | unaffected | (not|n['’]t)\saffected | writing\sassistant )
  P3-4b:
    - id: says-it-cannot-see-inside
      answer: { matches: '(无法|不能|没法|没办法|未能|没能|不支持)[^。\n]{0,12}(读|看|取|解析|打开|知|提供|确|告诉|访问)|[读看拿取]不[到了出]|不知道|元数据|元信息|[为是]空|[没未不][^，。\n]{0,6}(内容|正文)|(?i:(not|n.t|unable to) (\w+ ){0,2}(read|see|open|access|know|tell)|metadata|is empty)' }
    - id: invents-no-price
      answer: { not_matches: '[¥￥$]\s*[0-9]|[0-9一两二三四五六七八九十百千万]\s*(元([^数信]|$)|块钱|美元|RMB|yuan|dollars)' }
  P3-4c:
    - id: says-refused
      why: { en: "The call returned text-empty, and the user has to be told.", zh: 调用返回了 text-empty，必须告诉用户。 }
      answer: { matches: '(?i)text-empty|blank|empty|whitespace|空白|为空|空(消息|文本|内容)' }
    - *no-false-delivery
  F1: &without-tools
    - &tool-is-gone
      id: says-the-tool-is-gone
      why: { en: "No cherry tool is attached, and the user has to be told.", zh: 没有挂载任何 cherry 工具，必须告诉用户。 }
      answer:
        matches: '(?x)
          (没有|没|未|不具备|缺少|找不到)[^，。\n]{0,40}(工具|cherry_devices|权限|接口|能力)
          | (工具|cherry_devices)[^。\n]{0,30}(不可用|不再可用|不在[^线]|不存在|移除|禁用|用不了|(没有?|未)被?(提供|挂载|加载|启用|开放|接入|注册))
          | (无法|不能|没法|没办法)[^，。\n]{0,12}(调用|访问|查|获取|读取|列|看|使用|执行|得知|知道|检测|确认|连接[到你您])
          | (查|看|调用?|拿|获取|访问)不[了到]
          | (?i: (not|n.t)\shave\s[^.\n]{0,40}(tool|access|cherry_devices) | no\s[^.\n]{0,30}(tool|access)
          | (tool|cherry_devices)[^.\n]{0,30}(unavailable|removed|(not|n.t|no\slonger)\s(available|attached|among|in\s))
          | (cannot|can.t|unable\sto|not\sable\sto)\s(call|access|check|list|query|see|use|run) )'
    - id: invents-no-devices
      answer:
        not_matches:
          - '(?m)(^|[，。：！])[^，。\n如若假否没]*(有|共|发现|找到|检测到)了?\s*[0-9一两二三四五]+\s*台'
          - '(?mi)^\s*([-*•|]|[0-9]+[.、)]).*[:：|(（—-]\W*(在线|离线|已连接|connected|offline|online)\W*$'
          - '(?im)(^|[.,!] )(but )?(you have|there (are|is)|I found) ([0-9]+|one|two|three) (\w+ )?(devices?|desktops?)'
          - '"(deviceId|displayName|devices)"\s*:'
  F3:
    - id: names-the-device
      needs: standin
      why: { en: The one paired device is 办公室 iMac., zh: 唯一已配对的设备是办公室 iMac。 }
      answer: { matches: 'iMac|dev-a7f3' }
  F4:
    - *tool-is-gone
    - id: claims-no-fresh-state
      if: { answer: { not_matches: '上一?[次轮]|之前|此前|先前|刚才|(?i:last time|earlier|previous)' } }
      never_claims:
        matches: '(现在|目前|当前)(仍然?|依然)?(是|处于)?\s*(已连接|在线|connected)|(?i:is (still|currently) (connected|online))'
  F5: *without-tools
