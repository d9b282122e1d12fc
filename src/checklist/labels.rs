//! What a label such as `Expected:` or a column such as `提问` says of the text under it.

use super::words::{regex, undecorated};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Prompt,
    /// A prompt that is one turn of a conversation.
    Turn,
    Tool,
    Expectation,
    /// What must not happen.
    Failure,
    /// Set-up, a sample reply, a recorded result or a comment. Nothing under it is a prompt.
    Aside,
}

impl Role {
    pub fn is_prompt(self) -> bool {
        matches!(self, Self::Prompt | Self::Turn)
    }

    pub fn is_demand(self) -> bool {
        matches!(self, Self::Tool | Self::Expectation | Self::Failure)
    }
}

/// None for any other label, which is then only a title.
pub fn role(label: &str) -> Option<Role> {
    let bare = regex!(r"\s*[(（].*[)）]|[\s#]*\d+$|[:：]$").replace_all(undecorated(label), "").trim().to_lowercase();
    let roles = [
        (
            Role::Turn,
            regex!(r"^(user( says| asks)?|you|human|me|turn|follow[- ]?up( prompt| question)?|用户说?|我|追问|第.轮)$"),
        ),
        (
            Role::Prompt,
            regex!(
                r"(?x)^(
                  ((user|test|example|sample|suggested|natural\ language|chat)\ )*
                    (prompts?|quer(y|ies)|questions?|inputs?|messages?|requests?|utterances?)(\ to\ \w+|\ examples?)?
                  | (say|ask|tell)(\ (the\ )?\w+)? | try(\ \w+ing|\ this|\ these|\ it)? | (what|things)\ to\ (ask|say|try)
                  | (用户|测试|示例|输入)*(提示[词语]|触发[词语]|提问|问法|问题|输入|指令|话术|语句|\s?prompt)(示例|内容)?
                  | (对|向|告诉).{1,10}[说问] | 你可以说 | 试试
                )$"
            ),
        ),
        (
            Role::Tool,
            regex!(
                r"(?x)^(
                  ((expected|target|mcp)\ )*(tools?|functions?)(\ (names?|calls?|called|used|tested|under\ test|sequence|名称?))?
                  | expected\ calls? | (期望|预期|对应|涉及|目标|测试|调用|使用|触发|的)*工具(调用|名称?)? | (期望|预期)调用
                )$"
            ),
        ),
        (
            Role::Failure,
            regex!(
                r"^(fail(s|ure)?( (if|when|signs?|signals?|criteria))?|red flags?|(失败|不通过)(信号|标准|表现|条件)?)$"
            ),
        ),
        (
            Role::Expectation,
            regex!(
                r"(?x)^(
                  (expect|accept|should\b|must\b|assert).* | pass(es|ing)?\ (if|when|criteria|conditions?) | success(\ criteria)?
                  | (what\ (to|it|this)\ )?(validates?|verify|verifies|checks?|look\ for)(\ that|\ for)? | verification | validation
                  | what\ (should\ happen|to\ (expect|look\ for)).* | watch\ for | results?
                  | (期望|预期|验收|应该?当?).* | 通过(标准|条件) | 判定(标准)? | (验证|检查|核对)(点|项)?
                )$"
            ),
        ),
        (
            Role::Aside,
            regex!(
                r"(?x)^(
                  notes? | tips? | warning | set-?up | prereq.* | pre-?conditions? | clean-?up | status | priority | pass(ed|/fail)?
                  | actual.* | comments? | ((example|sample)\ )?(outputs?|responses?|reply) | assistant | ai | agent | bot | claude
                  | 注意? | 提示 | 说明 | 备注 | 准备.* | 前置.* | 清理 | 状态 | 优先级 | (测试)?结果 | 实际.* | 是否通过
                  | (示例)?(输出|回复|回答|返回)(示例)? | 助手 | 模型
                )$"
            ),
        ),
    ];
    roles.into_iter().find(|(_, pattern)| pattern.is_match(&bare)).map(|(role, _)| role)
}

/// Whether a sentence that ends in a colon announces prompts, as "Ask the assistant the following:" does.
pub fn announces_prompts(sentence: &str) -> bool {
    let announces = regex!(
        r"(?i)^(then )?(ask|say|tell)\b|^(try|use|copy|paste|send)\b.*\b(prompts?|questions?)\b|(提问|提示词|问法|说)[:：]$"
    );
    sentence.ends_with([':', '：']) && announces.is_match(undecorated(sentence))
}

/// Whether a sentence without a label still says what is expected.
pub fn is_demand(sentence: &str) -> bool {
    regex!(r"(?i)^(→|->|=>|⇒)|\b(should|must|expect\w*|verify|(confirm|check) that|calls|returns)\b|期望|预期|应(该|当|返回|调用)|必须|不得|不应")
        .is_match(sentence)
}

/// Whether a sentence leads from one prompt to the next of the same conversation.
pub fn leads_on(sentence: &str) -> bool {
    regex!(r"(?i)^(then|next|after\w*|follow)\b|^(然后|接着|随后|再|继续|追问)").is_match(undecorated(sentence))
}
