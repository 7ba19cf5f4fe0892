@import deliberate.internal.text.ReadableNumbers
@import deliberate.internal.text.VisibleText
@param deliberate.internal.halt.HaltSwitch.Halt halt
@param int longestReason = 10_000
Halted by ${halt.by()} at ${ReadableNumbers.time(halt.at())}
UTC${halt.reason() == null ? "" : ": " + VisibleText.clip(halt.reason(), longestReason)}
