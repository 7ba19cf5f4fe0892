@param deliberate.internal.console.runs.RunListPage.FilterForm form
!{var exchange = form.exchange();}
<h1 class="unseen">Runs</h1>
<form class="filters" action="/" role="search" autocomplete="off">
  <div class="search">
    <input type="search" name="q" value="${exchange.field("q")}" aria-label="Search"
           placeholder='Words, ids or a "phrase"'>
    <button class="primary">Search</button>
  </div>
  <details open="${form.isNarrowed()}">
    <summary>Filters</summary>
    <div class="fields">
      <label>Status
        <select name="status">
          <option value="">any</option>
          @for(var status : form.statuses())
            <option value="${status.value()}" selected="${status.isChosen()}">${status.label()}</option>
          @endfor
        </select>
      </label>
      <label>Tool<input name="tool" value="${exchange.field("tool")}" list="tools" placeholder="any"></label>
      <label>Rule<input name="rule" value="${exchange.field("rule")}" list="rules" placeholder="any"></label>
      <label>User<input name="user" value="${exchange.field("user")}" placeholder="any"></label>
      @template.console.runs.timeFields(exchange)
      @if(form.isNarrowed() || !exchange.field("q").isEmpty())
        <a href="/">Clear</a>
      @endif
    </div>
  </details>
</form>
<datalist id="tools">
  @for(var tool : form.all().tools())
    <option value="${tool.getKey()}"></option>
  @endfor
</datalist>
<datalist id="rules">
  @for(var rule : form.all().rules())
    <option value="${rule.getKey()}"></option>
  @endfor
</datalist>
