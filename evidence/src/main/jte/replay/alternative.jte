@import deliberate.internal.record.RecordField
@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.record.ParsedRecord alternative
!{var confidence = alternative.number(RecordField.ALTERNATIVE_CONFIDENCE);}
<p>
  <code>${alternative.text(RecordField.ALTERNATIVE_ACTION)}</code>
  <span class="meta">${confidence == null ? "" : "confidence " + ReadableNumbers.fraction(confidence)}</span><br>
  ${alternative.text(RecordField.ALTERNATIVE_REASON, "No reason given.")}
</p>
