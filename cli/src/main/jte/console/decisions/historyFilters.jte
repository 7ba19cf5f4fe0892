@import deliberate.internal.console.decisions.DecisionFilter
@import deliberate.internal.console.decisions.DecisionPages
@param deliberate.internal.console.http.ConsoleExchange exchange
@param java.util.Collection<String> definitions
!{var links = DecisionPages.links(exchange);}
<div class="crumbs"><h1>Decisions</h1><a href="/decisions/lab">Try one in the lab</a></div>
<form class="filters" action="/decisions" role="search" autocomplete="off">
  <div class="search">
    <input type="search" name="q" value="${exchange.field("q")}" aria-label="Search"
           placeholder="Search choices, evidence, answers and ids">
    <button class="primary">Search</button>
  </div>
  <details open="${!links.with("q", "").equals(links.path())}">
    <summary>Filters</summary>
    <div class="fields decision-fields">
      <label>Status
        <select name="status">
          <option value="">any</option>
          @for(var status : DecisionFilter.STATUSES)
            <option selected="${status.equalsIgnoreCase(exchange.field("status"))}">${status}</option>
          @endfor
        </select>
      </label>
      <label>Definition<input name="definition" value="${exchange.field("definition")}" list="definitions" placeholder="any"></label>
      @template.console.runs.timeFields(exchange)
      <label>Tenant<input name="tenant" value="${exchange.field("tenant")}" placeholder="none"></label>
      @if(links.isFiltered())
        <a href="/decisions">Clear</a>
      @endif
    </div>
  </details>
</form>
<datalist id="definitions">
  @for(var name : definitions)
    <option value="${name}"></option>
  @endfor
</datalist>
