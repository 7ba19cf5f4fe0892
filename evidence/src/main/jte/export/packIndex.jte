@import deliberate.internal.replay.RecordDescription
@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.export.IndexPage page
@template.document(title = "Export pack", body = @`
  <h1>Export pack</h1>
  <p class="meta">
    ${ReadableNumbers.count(page.runs(), "run")} · ${ReadableNumbers.time(page.total().first())} to
    ${ReadableNumbers.time(page.total().last())} UTC · README.txt says how to check it
  </p>
  <section class="banner ${page.tone().cssClass()}">
    <h2>${RecordDescription.headline(page.total())}</h2>
  </section>
  <table>
    <tr><th>Run</th><th>Stopped</th><th>Chain</th></tr>
    @for(var row : page.rows())
      <tr>
        <td><a href="${row.link()}">${row.title()}</a><br><span class="meta">${row.timeAndId()}</span></td>
        <td class="${row.tone()}">
          <b>${row.stopped()}</b><br><span class="meta">${row.stoppedBy()}</span>
        </td>
        <td><span class="badge ${row.chainTone()}">${row.chain()}</span></td>
      </tr>
    @endfor
  </table>
  @if(page.older() != null)
    <p><a href="${page.older()}">← Older runs</a></p>
  @endif
  @if(page.newer() != null)
    <p><a href="${page.newer()}">Newer runs →</a></p>
  @endif
`)
