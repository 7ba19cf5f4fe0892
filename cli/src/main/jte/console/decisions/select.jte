@param String label
@param String name
@param java.util.List<String> options
@param String chosen
<label>${label}
  <select name="${name}">
    @for(var option : options)
      <option value="${option}" selected="${option.equals(chosen)}">${option.isEmpty() ? "(none)" : option}</option>
    @endfor
  </select>
</label>
