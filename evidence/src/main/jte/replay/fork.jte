@import deliberate.internal.record.RecordField
@import deliberate.internal.replay.RecordDescription
@param deliberate.internal.replay.TimelineEntry entry
!{var fork = entry.line();}
<li id="fork-${entry.number()}" class="fork ${entry.tone()}">
  <details open="${fork.isBlocked()}">
    <summary>
      <span class="n">#${entry.number()}</span>
      <span class="badge">${fork.status()}</span><code>${entry.call()}</code>
      @if(entry.why() != null)
        <b>${entry.why()}</b>
      @endif
    </summary>
    <div class="paths">
      <div class="chosen">
        <h3>Chosen</h3>
        <p><code>${fork.text(RecordField.TOOL, fork.action())}</code></p>
        @template.replay.facts("arguments", RecordDescription.arguments(fork.text(RecordField.ARGUMENTS)))
        @if(fork.has(RecordField.JUDGED_ARGUMENTS))
          <h3>As the tool's types read them</h3>
          @template.replay.facts("arguments", RecordDescription.arguments(fork.text(RecordField.JUDGED_ARGUMENTS)))
        @endif
      </div>
      <div>
        <h3>Ruled out</h3>
        @for(var alternative : fork.items(RecordField.ALTERNATIVES))
          @template.replay.alternative(alternative)
        @else
          <p class="meta">None recorded.</p>
        @endfor
      </div>
    </div>
    @if(!fork.text(RecordField.REASONING, "").isBlank())
      <h3>Reasoning, self-reported</h3>
      <blockquote>${fork.text(RecordField.REASONING)}</blockquote>
    @endif
    @template.replay.facts("facts", RecordDescription.findings(fork))
    <details class="more">
      <summary>Who, when and where</summary>
      @template.replay.facts("facts", RecordDescription.circumstances(fork))
    </details>
  </details>
</li>
