<!-- Tests compare what hosts print, and a log line has a time in it. -->
<configuration>
  <root level="OFF"/>
</configuration>
