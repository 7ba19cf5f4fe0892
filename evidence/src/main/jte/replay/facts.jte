@import deliberate.internal.replay.RecordDescription
@param String kind
@param java.util.List<RecordDescription.Fact> facts
<dl class="${kind}">
  @for(var fact : facts)
    <dt>${fact.label()}</dt><dd>${fact.text()}</dd>
  @endfor
</dl>
