@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.FleetPage.View view
<h1>Fleet</h1>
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
            <td><span class="badge ${view.tone(member)}">${member.state().word()}</span></td>
            <td><b>${status.name()}</b></td>
            <td>${status.host()} <span class="meta">pid ${status.pid()}</span></td>
            <td>${status.version()}</td>
            <td><code title="${status.policyDigest()}">${member.shortDigest()}</code></td>
            <td>${status.mode()}</td>
            <td>${status.hooked().isEmpty() ? "none" : member.hookedText()}</td>
            <td>${status.unguardedCalls()}</td>
            <td>${ReadableNumbers.time(member.lastSeen())}</td>
          </tr>
          @for(var finding : member.findings())
            <tr class="finding"><td></td><td colspan="8" class="meta">${finding}</td></tr>
          @endfor
        @endfor
      </table>
    </section>
  @endif
</div>
