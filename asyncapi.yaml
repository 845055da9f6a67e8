# Generated from the code by `make openapi`.
asyncapi: 3.0.0
info:
  title: cardtable's socket
  version: '1'
  description: |
    One WebSocket of JSON text messages, for any number of games. A request has an `op` and an `id` of
    your own, and gets exactly one answer with that `id`. What the server pushes has a `kind` and no
    `id`. Ignore fields and kinds that you do not know. Views, events, moves and problems are those of
    `openapi.yaml`, which lies beside this file.
defaultContentType: application/json
servers:
  local:
    host: 127.0.0.1:8000
    protocol: ws
channels:
  socket:
    address: /v1/socket
    messages:
      Hello:
        summary: Say who you are. It comes first, and once.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              op:
                const: hello
              id:
                type:
                - number
                - string
                maxLength: 255
              token:
                type:
                - string
                - 'null'
                description: With none, you are a spectator.
            required:
            - op
            - id
            additionalProperties: false
      HelloAnswer:
        summary: The answer to `hello`.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              id:
                type:
                - number
                - string
                maxLength: 255
              ok:
                const: true
              player:
                type:
                - string
                - 'null'
              at:
                type: string
                format: date-time
                description: The server's time.
            required:
            - id
            - ok
            - player
            - at
      Follow:
        summary: Follow a game, as on `/stream`. It replaces an earlier `follow` of that game.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              op:
                const: follow
              id:
                type:
                - number
                - string
                maxLength: 255
              game:
                type: string
                pattern: ^[!-~]{1,64}$
              after:
                type:
                - integer
                - 'null'
                minimum: 0
                maximum: 2147483648
                description: Resume after this `seq`.
              command:
                type:
                - string
                - 'null'
                description: The `command` of the last event that you have.
              views:
                type:
                - boolean
                - 'null'
                description: Add the view to each frame.
              text:
                type:
                - boolean
                - 'null'
                description: Add a sentence to each event.
              with:
                type:
                - array
                - 'null'
                description: Any of `chat`, `presence` and `rematch`.
                items:
                  type: string
              ticket:
                type:
                - string
                - 'null'
                description: Read with this ticket, or this broadcast key.
            required:
            - op
            - id
            - game
            additionalProperties: false
      FollowAnswer:
        summary: The answer to `follow`.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              id:
                type:
                - number
                - string
                maxLength: 255
              ok:
                const: true
            required:
            - id
            - ok
      Unfollow:
        summary: Stop following a game. Nothing of it is pushed after the answer.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              op:
                const: unfollow
              id:
                type:
                - number
                - string
                maxLength: 255
              game:
                type: string
                pattern: ^[!-~]{1,64}$
            required:
            - op
            - id
            - game
            additionalProperties: false
      UnfollowAnswer:
        summary: The answer to `unfollow`.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              id:
                type:
                - number
                - string
                maxLength: 255
              ok:
                const: true
            required:
            - id
            - ok
      Move:
        summary: Make a move. The answer comes once it is stored.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              op:
                const: move
              id:
                type:
                - number
                - string
                maxLength: 255
              game:
                type: string
                pattern: ^[!-~]{1,64}$
              move:
                $ref: ./openapi.yaml#/components/schemas/Move
              key:
                type:
                - string
                - 'null'
                minLength: 1
                maxLength: 255
                description: The same key from you at this game has one effect, on any socket and over
                  REST.
            required:
            - op
            - id
            - game
            - move
            additionalProperties: false
      MoveAnswer:
        summary: The answer to `move`.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              id:
                type:
                - number
                - string
                maxLength: 255
              ok:
                const: true
              seq:
                type: integer
                description: That of the move's last event.
            required:
            - id
            - ok
            - seq
      Notices:
        summary: Follow your notices, as on `/v1/players/me/stream`. It replaces an earlier `notices`.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              op:
                const: notices
              id:
                type:
                - number
                - string
                maxLength: 255
              after:
                type:
                - string
                - 'null'
                description: The `id` of the last notice that you have, or `now`.
            required:
            - op
            - id
            additionalProperties: false
      NoticesAnswer:
        summary: The answer to `notices`.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              id:
                type:
                - number
                - string
                maxLength: 255
              ok:
                const: true
              next:
                type: string
                description: The cursor at which reading starts.
            required:
            - id
            - ok
            - next
      Ping:
        summary: Ask for the server's time, or whether the connection is alive.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              op:
                const: ping
              id:
                type:
                - number
                - string
                maxLength: 255
            required:
            - op
            - id
            additionalProperties: false
      PingAnswer:
        summary: The answer to `ping`.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              id:
                type:
                - number
                - string
                maxLength: 255
              ok:
                const: true
              at:
                type: string
                format: date-time
                description: The server's time.
            required:
            - id
            - ok
            - at
      Refused:
        summary: The request failed. `id` is null if it had none that could be read.
        correlationId:
          location: $message.payload#/id
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              id:
                type:
                - number
                - string
                - 'null'
              ok:
                const: false
              problem:
                $ref: ./openapi.yaml#/components/schemas/ProblemDocument
              retry_after:
                type: integer
                description: Seconds to wait, after a 429 or a 503.
            required:
            - id
            - ok
            - problem
      FramePush:
        summary: An event and, with `views`, the view just after it.
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              kind:
                const: frame
              game:
                type: string
              seq:
                type: integer
              event:
                $ref: ./openapi.yaml#/components/schemas/Event
              view:
                $ref: ./openapi.yaml#/components/schemas/View
            required:
            - kind
            - game
            - seq
            - event
      ResetPush:
        summary: Forget what you had of this game, and start from this view.
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              kind:
                const: reset
              game:
                type: string
              seq:
                type: integer
              command:
                type: string
              view:
                $ref: ./openapi.yaml#/components/schemas/View
            required:
            - kind
            - game
            - seq
            - command
            - view
      EndPush:
        summary: 'Nothing more follows: the game is over or gone, or the ticket has ended.'
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              kind:
                const: end
              game:
                type: string
            required:
            - kind
            - game
      ChatPush:
        summary: Someone said something.
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              kind:
                const: chat
              game:
                type: string
              message:
                $ref: ./openapi.yaml#/components/schemas/ChatMessage
            required:
            - kind
            - game
            - message
      ChatDeletedPush:
        summary: The message with this id is gone.
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              kind:
                const: chat_deleted
              game:
                type: string
              message:
                type: string
            required:
            - kind
            - game
            - message
      PresencePush:
        summary: Who follows the table. Only its players and host get `online`.
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              kind:
                const: presence
              game:
                type: string
              spectators:
                type: integer
              online:
                type: array
                items:
                  type: string
            required:
            - kind
            - game
            - spectators
      RematchPush:
        summary: The id of the table that follows.
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              kind:
                const: rematch
              game:
                type: string
              rematch:
                type: string
            required:
            - kind
            - game
            - rematch
      NoticePush:
        summary: Something concerns you, at any game.
        payload:
          schemaFormat: application/schema+yaml;version=draft-07
          schema:
            type: object
            properties:
              kind:
                const: notice
              notice:
                $ref: ./openapi.yaml#/components/schemas/Notice
            required:
            - kind
            - notice
operations:
  hello:
    action: receive
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/Hello'
    reply:
      channel:
        $ref: '#/channels/socket'
      messages:
      - $ref: '#/channels/socket/messages/HelloAnswer'
      - $ref: '#/channels/socket/messages/Refused'
  follow:
    action: receive
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/Follow'
    reply:
      channel:
        $ref: '#/channels/socket'
      messages:
      - $ref: '#/channels/socket/messages/FollowAnswer'
      - $ref: '#/channels/socket/messages/Refused'
  unfollow:
    action: receive
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/Unfollow'
    reply:
      channel:
        $ref: '#/channels/socket'
      messages:
      - $ref: '#/channels/socket/messages/UnfollowAnswer'
      - $ref: '#/channels/socket/messages/Refused'
  move:
    action: receive
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/Move'
    reply:
      channel:
        $ref: '#/channels/socket'
      messages:
      - $ref: '#/channels/socket/messages/MoveAnswer'
      - $ref: '#/channels/socket/messages/Refused'
  notices:
    action: receive
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/Notices'
    reply:
      channel:
        $ref: '#/channels/socket'
      messages:
      - $ref: '#/channels/socket/messages/NoticesAnswer'
      - $ref: '#/channels/socket/messages/Refused'
  ping:
    action: receive
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/Ping'
    reply:
      channel:
        $ref: '#/channels/socket'
      messages:
      - $ref: '#/channels/socket/messages/PingAnswer'
      - $ref: '#/channels/socket/messages/Refused'
  pushFrame:
    action: send
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/FramePush'
  pushReset:
    action: send
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/ResetPush'
  pushEnd:
    action: send
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/EndPush'
  pushChat:
    action: send
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/ChatPush'
  pushChatDeleted:
    action: send
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/ChatDeletedPush'
  pushPresence:
    action: send
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/PresencePush'
  pushRematch:
    action: send
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/RematchPush'
  pushNotice:
    action: send
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/NoticePush'
