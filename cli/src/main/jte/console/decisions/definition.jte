@import deliberate.internal.console.decisions.LabDefinition
@import deliberate.internal.decision.text.ConfidenceSteps
@param LabDefinition shown
!{var definition = shown.definition();}
<section id="definition" class="card definition">
  <h2>${definition.name()}${definition.version() == null ? "" : ", version " + definition.version()}</h2>
  <p class="note">${definition.objective() == null ? "" : definition.objective() + " · "}${definition.risk().level()} risk</p>
  <h3>Choices</h3>
  <ul>
    @for(var choice : definition.choices())
      <li><code>${choice}</code>: ${shown.describe(choice)}</li>
    @endfor
  </ul>
  @if(!definition.projections().isEmpty())
    <h3>Evidence</h3>
    <ul>
      @for(var projection : definition.projections())
        <li><code>${projection.key()}</code>: ${shown.describe(projection)}</li>
      @endfor
    </ul>
  @endif
  <h3>Rules</h3>
  <ul>
    @for(var rule : definition.rules())
      <li>With the strategy <code>rules</code>, choose ${rule.then()} if <code>${rule.when().written()}</code></li>
    @endfor
    @for(var rules : java.util.List.of(definition.hybridRules(), definition.policy()))
      @for(var rule : rules)
        <li><b>${rule.then()}</b> if <code>${rule.when().written()}</code>${rule.reason() == null ? "" : ": " + rule.reason()}</li>
      @endfor
    @endfor
    <li>
      By confidence: <b>allow</b> from ${ConfidenceSteps.figure(definition.bands().high())}, only advise from
      ${ConfidenceSteps.figure(definition.bands().medium())}, and <b>review</b> below that
    </li>
  </ul>
  @for(var capability : shown.capabilities())
    <h3>At the gate: <code>${capability}</code></h3>
    <ul>
      @for(var rule : shown.gateRules(capability))
        <li>
          ${rule.id()} ${LabDefinition.action(rule)}
          @if(!rule.expressions().isEmpty())
            ${rule.isLimit() ? "on" : "if"} <code>${String.join(", ", rule.expressions())}</code>
          @endif
        </li>
      @else
        <li>No rule allows it by name, so it is denied</li>
      @endfor
    </ul>
  @endfor
</section>
