@import deliberate.internal.html.StyleSheet
@param String title
@param gg.jte.Content body
<%-- A page that stands alone as a file: it loads nothing and runs nothing. --%>
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="${StyleSheet.CONTENT_SECURITY_POLICY}">
  <title>${title}</title>
  <style>${StyleSheet.INLINE}</style>
</head>
<body><main>${body}</main></body>
</html>
