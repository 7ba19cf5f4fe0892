<%-- No body: an open page reads only what stands around this, to keep its own frame current. --%>
