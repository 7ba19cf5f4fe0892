@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.FleetPage.View view
<h1>Fleet</h1>
<p class="note">The processes that use this store, with those that need a look first.</p>
<div id="fleet" data-live>
  @for(var problem : view.problems())
    <p class="callout held">${problem}</p>
  @endfor
  @if(view.members().isEmpty())
    <section class="card empty">
      <h2>No process has reported</h2>
      <p>An application that uses this store is listed a second after it starts.</p>
    </section>
  @else
    <section class="card fleet" tabindex="0" aria-label="Processes">
      <table>
        <tr>
          <th>State</th><th>Service</th><th>Host</th><th>Version</th><th>Policy</th><th>Mode</th>
          <th>Hooked</th><th>Unguarded calls</th><th>Last seen (UTC)</th>
        </tr>
        @for(var member : view.members())
          !{var status = member.status();}
          <tr>
            <td><span class="badge current ${view.tone(member)}">${member.state().word()}</span></td>
            <td><b>${status.name()}</b></td>
            <td data-label="Host"><span>${status.host()} <span class="meta">pid ${status.pid()}</span></span></td>
            <td data-label="Version">${status.version()}</td>
            <td data-label="Policy"><code title="${status.policyDigest()}">${member.shortDigest()}</code></td>
            <td data-label="Mode">${status.mode()}</td>
            <td data-label="Hooked">${status.hooked().isEmpty() ? "none" : member.hookedText()}</td>
            <td data-label="Unguarded calls">${status.unguardedCalls()}</td>
            <td data-label="Last seen (UTC)">${ReadableNumbers.time(member.lastSeen())}</td>
          </tr>
          @for(var finding : member.findings())
            <tr class="finding"><td></td><td colspan="8" class="meta">${finding}</td></tr>
          @endfor
        @endfor
      </table>
    </section>
  @endif
</div>
