// Records an audit event.
CREATE (event:Event $event) SET event.at = {{ clock.now() }}
