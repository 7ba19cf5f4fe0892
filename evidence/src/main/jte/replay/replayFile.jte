@import deliberate.internal.replay.RecordDescription
@param deliberate.internal.check.RunReport run
@param String indexLink
@param gg.jte.Content replay
@template.document(title = RecordDescription.headline(run.counts()) + " · " + run.id(), body = @`
  @if(!indexLink.isEmpty())
    <nav><a href="${indexLink}">← All runs</a></nav>
  @endif
  ${replay}
`)
