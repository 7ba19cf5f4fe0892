@param java.util.List<deliberate.internal.check.RunProblem> problems
<ul>
  @for(var problem : problems)
    <li>${problem.located()}</li>
  @endfor
</ul>
