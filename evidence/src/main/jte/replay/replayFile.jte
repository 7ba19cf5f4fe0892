@param deliberate.internal.replay.ReplayPage page
@param String indexLink
@template.document(title = page.summary().headline() + " · " + page.run().id(), body = @`
  @if(!indexLink.isEmpty())
    <nav><a href="${indexLink}">← All runs</a></nav>
  @endif
  ${page.body()}
`)
