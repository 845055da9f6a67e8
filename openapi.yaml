# Generated from the code by `make openapi`.
openapi: 3.1.0
info:
  title: cardtable
  version: '1'
  description: |
    Nertz and Contract Rummy, played through JSON. Every move is stored before it is acknowledged.

    **Version 1 only grows.** Ignore fields, event types, error codes and legal moves that you do not
    know. Defaults never change.

    - Get a token from `POST /v1/players`, and send it as `Authorization: Bearer TOKEN`. With no token
      you are a spectator. `x-scope` is the least scope that a token needs, if `read` will not do.
    - Times are RFC 3339 in UTC, with milliseconds. Every answer has the server's time in its
      `Server-Time` header, for counting down to a deadline.
    - A pile runs from bottom to top. Cards are read as people type them (`10h`, `10♥`, `joker`) and
      written as `TH`, `JK`.
    - A refused request changes nothing. After a 503 or a lost answer, send the request again with the
      same `Idempotency-Key`: it has its effect once.
    - `/v1/socket` is a WebSocket for moves, streams and notices. `asyncapi.yaml` describes it.

    **The examples play one game**, when sent from top to bottom at `/docs`. Paste the `token` of the
    first answer into Authorize, and the `id` of the table that you make into each request about it.
  license:
    name: MIT
    identifier: MIT
servers:
- url: /
tags:
- name: players
  description: Who plays. A name is all that it takes.
- name: account
  description: Getting an account, keeping it, and ending it.
- name: games
  description: Making, finding and looking at games.
- name: table
  description: Seats, bots, the start and pauses.
- name: play
  description: Moves, and taking them back.
- name: watching
  description: Following a game as it is played.
- name: chat
  description: Chat and presence. They are no events, and change no `seq`.
- name: notices
  description: All that concerns you, in whichever of your games.
- name: history
  description: Replay, and proof of a fair game.
- name: coaching
  description: Reviews of ended games, and hints at live ones.
- name: clubs
  description: A group's members, rules and tables. To others, a club does not exist.
- name: results
  description: 'A finished game counts once, for the people who sat there at its start, unless it was
    prepared or has `hints: true`. Whoever left it has not won it.'
- name: operations
  description: What an operator's tools ask.
x-last-sections:
- name: afterwards
  description: Leaving ends the example game, as only a bot is left. Then its streams close, and it can
    be exported and played again. Close the rematch's lobby, by its `id`.
  operations:
  - leaveSeat
  - streamGame
  - spectateGame
  - exportGame
  - forkGame
  - rematch
  - closeGame
- name: with others
  description: Bots approve an undo at once, so a vote takes a table where another person has asked for
    one. The rest take a lobby of yours, and another member of your club.
  operations:
  - voteOnUndo
  - invitePlayer
  - endInvitation
  - removeMember
  - deleteClub
- name: without end
  description: This page shows an answer once it is whole, so read this one with curl.
  operations:
  - streamNotices
- name: at the very end
  description: Each ends the token that you use, and takes the recovery `code` that you made above. Erasing
    is for a player who has left every live table.
  operations:
  - recoverPlayer
  - eraseMe
paths:
  /v1/players:
    post:
      tags:
      - players
      operationId: createPlayer
      summary: Become a player
      description: |-
        The token is shown once and stored hashed. A player expires after 30 days unless they sit,
        host, join a club or make a recovery code. `GET /v1/sign-up` says whether it takes a `code`.
        With `plays` it is a bot account, and stays one.
      security:
      - token: []
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignUp'
            example:
              name: North
      responses:
        '201':
          description: The player, with a token.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
              examples:
                NewPlayer:
                  $ref: '#/components/examples/NewPlayer'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me:
    get:
      tags:
      - players
      operationId: getMe
      summary: Who am I
      security:
      - token: []
      responses:
        '200':
          description: You.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              examples:
                Player:
                  $ref: '#/components/examples/Player'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    patch:
      tags:
      - players
      operationId: renameMe
      summary: Change my name
      description: Logs keep the name of their day, so it shows at the tables where you sit down from
        now on.
      x-scope: full
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Renaming'
            example:
              name: North
      responses:
        '200':
          description: You.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              examples:
                Player:
                  $ref: '#/components/examples/Player'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    delete:
      tags:
      - account
      operationId: eraseMe
      summary: Erase my account
      description: |-
        With its tokens, chat, notices, record and memberships. Logs keep their names. It is refused
        while you sit at or host a table that has not ended, or own a club with other members.
      x-scope: full
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeConfirmation'
            example: {}
      responses:
        '204':
          description: Erased.
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me/games:
    get:
      tags:
      - players
      operationId: listMyGames
      summary: My games
      description: The games that you sit at or host, newest first.
      security:
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          pattern: ^[0-9]{13}-[0-9a-z]+$
        required: false
      - in: query
        name: limit
        description: Games a page. More than 100 gives 100.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483648
        required: false
      - in: query
        name: waiting
        description: Only the games that wait for you.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: live
        description: Only your games that have not ended. It overrules `left`.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: left
        description: Also those that you left or were removed from.
        schema:
          type: boolean
          default: false
        required: false
      responses:
        '200':
          description: A page of games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
              examples:
                GamePage:
                  $ref: '#/components/examples/GamePage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me/tokens:
    post:
      tags:
      - players
      operationId: createToken
      summary: A token for another device
      x-scope: full
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
            example:
              label: Tablet
              scope: play
      responses:
        '201':
          description: The new token.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
              examples:
                NewToken:
                  $ref: '#/components/examples/NewToken'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    get:
      tags:
      - players
      operationId: listTokens
      summary: My tokens
      x-scope: full
      security:
      - token: []
      responses:
        '200':
          description: Your tokens.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenList'
              examples:
                TokenList:
                  $ref: '#/components/examples/TokenList'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me/tokens/{id}:
    delete:
      tags:
      - players
      operationId: revokeToken
      summary: Revoke a token
      description: Its streams end, and so do the tickets and broadcast keys that it was given.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` of one of your tokens, and not the token itself.
      responses:
        '204':
          description: Revoked.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/bots:
    get:
      tags:
      - players
      operationId: listBots
      summary: The bot accounts that are online
      description: |-
        Those that have read or followed their notices in the last 30 seconds. A host can invite one to
        a game that it `plays`.
      security:
      - token: []
      - {}
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          pattern: ^[0-9a-z]{1,64}$
        required: false
      - in: query
        name: limit
        description: Bots a page. More than 100 gives 100.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 2147483648
        required: false
      responses:
        '200':
          description: A page of bot accounts.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BotPage'
              examples:
                BotPage:
                  $ref: '#/components/examples/BotPage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/sign-up:
    get:
      tags:
      - account
      operationId: getSignUp
      summary: Who may sign up
      security:
      - token: []
      - {}
      responses:
        '200':
          description: The server's rule.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignUpPolicy'
              examples:
                SignUpPolicy:
                  $ref: '#/components/examples/SignUpPolicy'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me/recovery:
    post:
      tags:
      - account
      operationId: createRecoveryCode
      summary: Make a recovery code
      description: |-
        It is shown once, stored hashed, and holds until it is replaced, which takes it as `code`. It
        makes the account permanent. Send an `Idempotency-Key`, so that a lost answer can be had again.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeConfirmation'
            example: {}
      responses:
        '201':
          description: The code.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecoveryCode'
              examples:
                RecoveryCode:
                  $ref: '#/components/examples/RecoveryCode'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/recoveries:
    post:
      tags:
      - account
      operationId: recoverPlayer
      summary: Sign in with a recovery code
      description: Every other token of the player is revoked. The code still holds afterwards.
      security:
      - token: []
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecoveryRequest'
            example:
              code: 7k2m9x4q1w8e5-r3t6y-0p9a8-s7d6f-5g4h3
      responses:
        '201':
          description: The player, with a new token.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
              examples:
                NewPlayer:
                  $ref: '#/components/examples/NewPlayer'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/rules:
    get:
      tags:
      - games
      operationId: getRules
      summary: The games, their options, defaults and limits
      security:
      - token: []
      - {}
      responses:
        '200':
          description: The games and their options.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rules'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games:
    post:
      tags:
      - games
      operationId: createGame
      summary: Make a table
      description: |-
        You are its host, and take seat 0 unless `sit` is false. At a `club`'s table, `open` is false
        unless it is given, and in the lobby the members sit down with no code.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
            example:
              game: rummy
              options:
                rounds: 3
                turn_seconds: null
      responses:
        '201':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    get:
      tags:
      - games
      operationId: listGames
      summary: The listed games, newest first
      security:
      - token: []
      - {}
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          pattern: ^[0-9]{13}-[0-9a-z]+$
        required: false
      - in: query
        name: limit
        description: Games a page. More than 100 gives 100.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483648
        required: false
      - in: query
        name: status
        description: Only these.
        schema:
          type: string
          enum:
          - lobby
          - playing
          - break
          - finished
          - abandoned
        required: false
      - in: query
        name: game
        description: Only these.
        schema:
          type: string
          enum:
          - nertz
          - rummy
        required: false
      responses:
        '200':
          description: A page of games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
              examples:
                GamePage:
                  $ref: '#/components/examples/GamePage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}:
    get:
      tags:
      - games
      operationId: getGame
      summary: Look at a game
      description: With a token you see your seat's cards and legal moves; without one, what a spectator
        sees.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - in: query
        name: at
        description: What you could see just after this event.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483648
        required: false
      - in: query
        name: wait
        description: Answer once the game waits for you or has ended, or after this many seconds. More
          than 120 gives 120.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 2147483648.0
        required: false
      - name: If-None-Match
        in: header
        description: The `ETag` of the view that you have.
        schema:
          type: string
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '304':
          description: The view still has the ETag in `If-None-Match`.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    delete:
      tags:
      - table
      operationId: closeGame
      summary: Close a lobby
      description: For the host. The table is `abandoned`, with `closed` true.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/forks:
    post:
      tags:
      - games
      operationId: forkGame
      summary: Play again from a moment
      description: |-
        A new prepared table from a moment of a finished round, with you as host and a new seed. Fill
        its other seats and start it. A moment within a move, or after the round's last, means the
        one before. Clocks, stuck votes and answers to an offer start afresh.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ForkRequest'
            example:
              at: 5
      responses:
        '201':
          description: The new table's lobby.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/rematch:
    post:
      tags:
      - games
      operationId: rematch
      summary: Play again with the same options and bots
      description: |-
        Everyone who asks is seated at the same new table, and the first is its host. The old game's
        view names it as `rematch`. Its `held_seats` wait for those who have not come yet, and are
        given to others last. If the host seats a bot in one and starts, its player can still take it
        over with this request: at once in the first round, and later when `latecomers` allows.
        Otherwise, once the rematch has started, it takes its invite code to sit down.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RematchRequest'
            example: {}
      responses:
        '200':
          description: The rematch's view.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/seats:
    post:
      tags:
      - table
      operationId: takeSeat
      summary: Sit down
      description: |-
        You take the next free place: an empty seat, else a partner's place. In a running game it
        takes the invite code, and you replace a bot: in the seat that you last held, if one is there.
        The option `latecomers` says when. Joining again changes nothing.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatRequest'
            example: {}
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/seats/{seat}:
    delete:
      tags:
      - table
      operationId: leaveSeat
      summary: Leave, or as host clear a seat
      description: |-
        In a running game a bot takes over. The host can do that to a seat that has a stand-in, or
        that has kept the table waiting for `patience_seconds`.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: seat
        in: path
        required: true
        schema:
          type: integer
          minimum: 0
        description: A seat's number, from 0.
        example: 0
      - in: query
        name: player
        description: 'For the host: which of two partners. By default, both.'
        schema:
          type: string
        required: false
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/bots:
    post:
      tags:
      - table
      operationId: addBot
      summary: Seat a bot
      description: For the host, in the lobby.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BotRequest'
            example:
              level: normal
              delay_ms: 800
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/start:
    post:
      tags:
      - table
      operationId: startGame
      summary: Start
      description: For the host. Those who are seated play, and gaps between their seat numbers close.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoBody'
            example: {}
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/pause:
    post:
      tags:
      - table
      operationId: pauseGame
      summary: Pause
      description: For the host. Moves are refused and clocks stop. Pausing again changes nothing.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoBody'
            example: {}
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    delete:
      tags:
      - table
      operationId: unpauseGame
      summary: Go on
      description: For the host, or for any player if the table paused by itself.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/invite:
    post:
      tags:
      - table
      operationId: replaceInvite
      summary: Replace the invite code
      description: |-
        For the host. From then on it takes the new code to sit down, even at an `open` table. Everyone
        who is seated sees it, so remove whoever is to be kept out first, or name them in `remove`.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InviteRequest'
            example: {}
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/invitations:
    post:
      tags:
      - table
      operationId: invitePlayer
      summary: Invite a player
      description: |-
        For the host, in the lobby, and a bot account that plays this game or a member of one of the
        host's clubs. They get the notice `invited`, and may sit down with no code. Inviting them again
        changes nothing.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InvitationRequest'
            example:
              player: 3f7k2m9x4q8wn
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/invitations/{player}:
    delete:
      tags:
      - table
      operationId: endInvitation
      summary: Withdraw or decline an invitation
      description: For the host, or the player who is invited. If there is none, nothing changes.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: player
        in: path
        required: true
        schema:
          type: string
        description: The `id` of the player who is invited.
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/host:
    post:
      tags:
      - table
      operationId: claimHost
      summary: Claim the host's role
      description: |-
        For a seated person, three times a table. It passes at once if a bot stands in for the host.
        Otherwise the table must be waiting for the host, and it passes after `patience_seconds` unless
        the host acts. An `open` lobby and a table with a broadcast take no claim. A host who lost the
        role by a claim takes it back at once, and their seat too if `latecomers` allows.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoBody'
            example: {}
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    delete:
      tags:
      - table
      operationId: stayHost
      summary: Say "I am here"
      description: For the host. It ends a claim, as any other act of the host at the table does.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: The game as you see it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              examples:
                View:
                  $ref: '#/components/examples/View'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/moves:
    post:
      tags:
      - play
      operationId: makeMove
      summary: Make a move
      description: |-
        Any entry of your view's `legal_moves` can be posted as it is. Other seats' moves never make
        a move stale, unless it carries `if_seq`.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - in: query
        name: dry_run
        description: Judge the move, and store nothing.
        schema:
          type: boolean
          default: false
        required: false
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Move'
            example:
              type: draw
              from: discard
      responses:
        '200':
          description: Your view after the move, which is now stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveResult'
              examples:
                MoveResult:
                  $ref: '#/components/examples/MoveResult'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/undos:
    post:
      tags:
      - play
      operationId: requestUndo
      summary: Ask for an undo
      description: |-
        While the request is open, moves are refused and clocks stop. Bots approve at once, so
        against bots alone the record comes back `applied`.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UndoRequest'
            example:
              reason: I took the wrong card
      responses:
        '201':
          description: The undo record.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UndoView'
              examples:
                UndoView:
                  $ref: '#/components/examples/UndoView'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    get:
      tags:
      - play
      operationId: listUndos
      summary: The undo audit
      description: |-
        Who asked, why and when, who voted how, which events were reverted, and who saw cards that
        are hidden again.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: The undo audit.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UndoList'
              examples:
                UndoList:
                  $ref: '#/components/examples/UndoList'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/undos/{undo}/votes:
    post:
      tags:
      - play
      operationId: voteOnUndo
      summary: Vote on an undo
      description: One vote against rejects it.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: undo
        in: path
        required: true
        schema:
          type: integer
          minimum: 0
        description: The `id` in the undo's record.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VoteRequest'
            example:
              approve: true
      responses:
        '200':
          description: The undo record.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UndoView'
              examples:
                UndoView:
                  $ref: '#/components/examples/UndoView'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/events:
    get:
      tags:
      - watching
      operationId: listEvents
      summary: Events, with long polling
      description: |-
        Events are numbered from 1 with no gaps, the same for every audience. You see each as you
        could when it happened.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - in: query
        name: after
        description: The `seq` of the last event that you have.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483648
        required: false
      - in: query
        name: command
        description: The `command` of the last event that you have. With it, the server can tell if it
          has lost that event in a failover, and resets you.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: Events a page. More than 1,000 gives 1,000.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 2147483648
        required: false
      - in: query
        name: wait
        description: If there is no event yet, wait this many seconds for one. More than 120 gives 120.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 2147483648.0
        required: false
      - in: query
        name: text
        description: 'Add `text` to each event: a sentence.'
        schema:
          type: boolean
          default: false
        required: false
      responses:
        '200':
          description: A page of events.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
              examples:
                EventPage:
                  $ref: '#/components/examples/EventPage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/stream:
    get:
      tags:
      - watching
      operationId: streamGame
      summary: Your stream
      description: |-
        A message's `id` is its `seq`, and its `data` a `Frame`. With no cursor, or one past the head,
        the stream opens with a message of type `reset`, whose `data` is a `Reset`; one also follows
        a failover that lost events. A comment comes at least every ten seconds. The stream closes
        after an ended game's last event, unless `with` asks for more. Each message of those kinds is
        a `BesideMessage`.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - in: query
        name: with
        description: Any of `chat`, `presence` and `rematch`, with commas between. The stream then also
          has those messages, and stays open after the game's end.
        schema:
          type: string
        required: false
      - in: query
        name: after
        description: Resume after this `seq`. `Last-Event-ID` comes first.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483648
        required: false
      - in: query
        name: command
        description: The `command` of the last event that you have. With it, the server can tell if it
          has lost that event in a failover, and resets you.
        schema:
          type: string
        required: false
      - in: query
        name: views
        description: Add the view to each frame.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: text
        description: 'Add `text` to each event: a sentence.'
        schema:
          type: boolean
          default: false
        required: false
      - name: ticket
        in: query
        description: A ticket or a broadcast key, in place of a token.
        schema:
          type: string
      - name: Last-Event-ID
        in: header
        description: Resume after this `seq`.
        schema:
          type: string
          pattern: ^[0-9]{1,11}$
      responses:
        '200':
          description: Server-Sent Events. Each message's `data` is JSON.
          content:
            text/event-stream:
              schema:
                description: The whole body as text or, to a tool that splits it, each `Message`.
                anyOf:
                - $ref: '#/components/schemas/Message'
                - $ref: '#/components/schemas/BesideMessage'
                - type: string
              examples:
                Message:
                  $ref: '#/components/examples/Message'
        '204':
          description: The game has ended, and you have its last event.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/spectate:
    get:
      tags:
      - watching
      operationId: spectateGame
      summary: The public stream
      description: |-
        The same stream, always without a seat's secrets. With a broadcast key as `ticket`, hands lie
        face up and every event comes `broadcast_seconds` late, until the game ends. Pauses, votes and
        outages do not count towards the delay. With `broadcast_hands: own`, only the hand of the key's
        maker shows. It never has the chat, or who is `online`.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - in: query
        name: with
        description: Any of `chat`, `presence` and `rematch`, with commas between. The stream then also
          has those messages, and stays open after the game's end.
        schema:
          type: string
        required: false
      - in: query
        name: after
        description: Resume after this `seq`. `Last-Event-ID` comes first.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483648
        required: false
      - in: query
        name: command
        description: The `command` of the last event that you have. With it, the server can tell if it
          has lost that event in a failover, and resets you.
        schema:
          type: string
        required: false
      - in: query
        name: views
        description: Add the view to each frame.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: text
        description: 'Add `text` to each event: a sentence.'
        schema:
          type: boolean
          default: false
        required: false
      - name: ticket
        in: query
        description: A ticket or a broadcast key, in place of a token.
        schema:
          type: string
      - name: Last-Event-ID
        in: header
        description: Resume after this `seq`.
        schema:
          type: string
          pattern: ^[0-9]{1,11}$
      responses:
        '200':
          description: Server-Sent Events. Each message's `data` is JSON.
          content:
            text/event-stream:
              schema:
                description: The whole body as text or, to a tool that splits it, each `Message`.
                anyOf:
                - $ref: '#/components/schemas/Message'
                - $ref: '#/components/schemas/BesideMessage'
                - type: string
              examples:
                Message:
                  $ref: '#/components/examples/Message'
        '204':
          description: The game has ended, and you have its last event.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/tickets:
    post:
      tags:
      - watching
      operationId: createTicket
      summary: A ticket for your stream, or a broadcast key
      description: |-
        `EventSource` cannot send a header, so streams take `?ticket=` instead. A broadcast key
        also ends if you stop being host.
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TicketRequest'
            example: {}
      responses:
        '201':
          description: The ticket.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
              examples:
                Ticket:
                  $ref: '#/components/examples/Ticket'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/chat:
    post:
      tags:
      - chat
      operationId: postChat
      summary: Say something
      description: For the players and the host, from the lobby until the game is deleted.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChatRequest'
            example:
              text: Good luck!
      responses:
        '201':
          description: The message.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChatMessage'
              examples:
                ChatMessage:
                  $ref: '#/components/examples/ChatMessage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    get:
      tags:
      - chat
      operationId: listChat
      summary: The chat
      description: |-
        For the players and the host. A stream has only what is said while it is open, so read this
        after each connection.
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: The latest messages.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChatHistory'
              examples:
                ChatHistory:
                  $ref: '#/components/examples/ChatHistory'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/chat/{message}:
    delete:
      tags:
      - chat
      operationId: deleteChat
      summary: Delete a message
      description: For its author or the host.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: message
        in: path
        required: true
        schema:
          type: string
        description: The `id` of a message.
      responses:
        '204':
          description: It is gone.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/presence:
    get:
      tags:
      - chat
      operationId: getPresence
      summary: Who follows the table now
      description: |-
        An open stream counts, and a long poll does not. A seated bot account also counts while it polls
        the table's view or events, and for 30 seconds after it read them.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: Who is there.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presence'
              examples:
                Presence:
                  $ref: '#/components/examples/Presence'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me/notices:
    get:
      tags:
      - notices
      operationId: listNotices
      summary: My notices, with long polling
      description: |-
        A notice may come twice, or late, and holds no card: read its game's view before you act.
        A cursor older than the oldest notice that is kept gets one of type `reset` first.
      security:
      - token: []
      parameters:
      - in: query
        name: after
        description: The `id` of the last notice that you have, or `now` for those to come. Without it,
          reading starts at the oldest that is kept.
        schema:
          type: string
          pattern: ^(now|[0-9]{1,15}-[0-9]{1,15})$
        required: false
      - in: query
        name: wait
        description: If there is no notice yet, wait this many seconds for one. More than 120 gives 120.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 2147483648.0
        required: false
      responses:
        '200':
          description: A page of notices.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoticePage'
              examples:
                NoticePage:
                  $ref: '#/components/examples/NoticePage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me/stream:
    get:
      tags:
      - notices
      operationId: streamNotices
      summary: My notices, as a stream
      description: |-
        It takes a token or a ticket. A message's `data` is a `Notice`, and its `id` that notice's. A
        comment comes at least every ten seconds. The stream has no end of its own.
      security:
      - token: []
      - {}
      parameters:
      - in: query
        name: after
        description: The `id` of the last notice that you have, or `now` for those to come. Without it,
          reading starts at the oldest that is kept.
        schema:
          type: string
          pattern: ^(now|[0-9]{1,15}-[0-9]{1,15})$
        required: false
      - in: query
        name: ticket
        description: From `POST /v1/players/me/tickets`, in place of a token.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Server-Sent Events. Each message's `data` is JSON.
          content:
            text/event-stream:
              schema:
                description: The whole body as text or, to a tool that splits it, each `NoticeMessage`.
                anyOf:
                - $ref: '#/components/schemas/NoticeMessage'
                - type: string
              examples:
                NoticeMessage:
                  $ref: '#/components/examples/NoticeMessage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me/tickets:
    post:
      tags:
      - notices
      operationId: createNoticeTicket
      summary: A ticket for my stream of notices
      description: '`EventSource` cannot send a header, so the stream takes `?ticket=` instead. It opens
        no game.'
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoBody'
            example: {}
      responses:
        '201':
          description: The ticket.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
              examples:
                Ticket:
                  $ref: '#/components/examples/Ticket'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/replay:
    get:
      tags:
      - history
      operationId: replayGame
      summary: Replay
      description: |-
        Finished rounds show every card, or with `seat` what that seat saw. The running round shows
        only what you saw. Undone moves stay, marked with `reverted_by`.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - in: query
        name: after
        description: The `seq` of the last frame that you have.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483648
        required: false
      - in: query
        name: limit
        description: Frames a page. More than 500 gives 500.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 2147483648
        required: false
      - in: query
        name: seat
        description: In finished rounds, show only what this seat saw.
        schema:
          type: integer
          minimum: 0
          maximum: 11
        required: false
      - in: query
        name: text
        description: 'Add `text` to each event: a sentence.'
        schema:
          type: boolean
          default: false
        required: false
      responses:
        '200':
          description: A page of frames.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReplayPage'
              examples:
                ReplayPage:
                  $ref: '#/components/examples/ReplayPage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/audit:
    get:
      tags:
      - history
      operationId: auditGame
      summary: Check the log again
      description: |-
        The hash chain, the seed against its commitment, every shuffle, the conservation of cards, and
        that each command decides to the events that were recorded.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: The findings.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
              examples:
                Audit:
                  $ref: '#/components/examples/Audit'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/export:
    get:
      tags:
      - history
      operationId: exportGame
      summary: An ended game as one file
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: The whole log, secrets included.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/review:
    post:
      tags:
      - coaching
      operationId: requestReview
      summary: Ask for a review
      description: |-
        For the players and the host of an ended game. A worker judges each move by what its seat could
        see. Asking again changes nothing, unless the review has `failed`.
      x-scope: play
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      responses:
        '202':
          description: The review as it stands.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              examples:
                Review:
                  $ref: '#/components/examples/Review'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    get:
      tags:
      - coaching
      operationId: getReview
      summary: The review
      description: For anyone who can see the replay. It is a 404 until a player has asked for one.
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: The review.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              examples:
                Review:
                  $ref: '#/components/examples/Review'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/games/{id}/hint:
    get:
      tags:
      - coaching
      operationId: getHint
      summary: A hint
      description: |-
        From what your seat has seen, and nothing else. Only where the view has `hints_allowed`: no
        other account has sat there since the start, or the table has `hints: true`.
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The `id` in the game's view.
      responses:
        '200':
          description: A good move, and why.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
              examples:
                Hint:
                  $ref: '#/components/examples/Hint'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/clubs:
    post:
      tags:
      - clubs
      operationId: createClub
      summary: Make a club
      description: You are its owner and first member, and your account no longer expires.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClub'
            example:
              name: Thursday cards
      responses:
        '201':
          description: The club.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              examples:
                Club:
                  $ref: '#/components/examples/Club'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/me/clubs:
    get:
      tags:
      - clubs
      operationId: listMyClubs
      summary: My clubs
      x-scope: full
      security:
      - token: []
      responses:
        '200':
          description: Your clubs.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClubList'
              examples:
                ClubList:
                  $ref: '#/components/examples/ClubList'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/clubs/{id}:
    get:
      tags:
      - clubs
      operationId: getClub
      summary: Look at a club
      description: For its members.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The club's `id`.
      responses:
        '200':
          description: The club.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              examples:
                Club:
                  $ref: '#/components/examples/Club'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    patch:
      tags:
      - clubs
      operationId: updateClub
      summary: Rename a club, hand it over or set its house rules
      description: For its owner. Tables that are already made keep their options.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The club's `id`.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClubChanges'
            example:
              options:
                rummy:
                  preset: shanghai
      responses:
        '200':
          description: The club.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              examples:
                Club:
                  $ref: '#/components/examples/Club'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    delete:
      tags:
      - clubs
      operationId: deleteClub
      summary: Delete a club
      description: For its owner. Its standings go with it. Its games stay, and running ones go on.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The club's `id`.
      responses:
        '204':
          description: It is gone.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/clubs/{id}/members:
    post:
      tags:
      - clubs
      operationId: joinClub
      summary: Join a club
      description: Your account then no longer expires. Joining again changes nothing.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The club's `id`.
      - name: Idempotency-Key
        in: header
        description: For 24 hours after a success, the same key from the same player has no second effect
          and gets the same answer. With another route or body it is a 422.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemberRequest'
            example:
              invite: 7k2m9x4q8w3n5r6t
      responses:
        '200':
          description: The club.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
              examples:
                Club:
                  $ref: '#/components/examples/Club'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/clubs/{id}/games:
    get:
      tags:
      - clubs
      operationId: listClubGames
      summary: A club's tables, newest first
      description: For its members.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The club's `id`.
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          pattern: ^[0-9]{13}-[0-9a-z]+$
        required: false
      - in: query
        name: limit
        description: Games a page. More than 100 gives 100.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483648
        required: false
      - in: query
        name: status
        description: Only these.
        schema:
          type: string
          enum:
          - lobby
          - playing
          - break
          - finished
          - abandoned
        required: false
      - in: query
        name: game
        description: Only these.
        schema:
          type: string
          enum:
          - nertz
          - rummy
        required: false
      responses:
        '200':
          description: A page of games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
              examples:
                GamePage:
                  $ref: '#/components/examples/GamePage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/clubs/{id}/members/{player}:
    delete:
      tags:
      - clubs
      operationId: removeMember
      summary: Leave a club, or as its owner remove a member
      description: |-
        A removal changes the invite code. The owner can leave only as the last member, and that
        deletes the club.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The club's `id`.
      - name: player
        in: path
        required: true
        schema:
          type: string
        description: A member's `id`.
      responses:
        '204':
          description: They are no member any more.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/players/{id}:
    get:
      tags:
      - results
      operationId: getPlayer
      summary: A player's record
      security:
      - token: []
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: A player's `id`.
      responses:
        '200':
          description: The player.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
              examples:
                Profile:
                  $ref: '#/components/examples/Profile'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/clubs/{id}/standings:
    get:
      tags:
      - results
      operationId: getStandings
      summary: A club's standings
      description: For its members. With no dates, of all time.
      x-scope: full
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
        description: The club's `id`.
      - in: query
        name: game
        description: Which game's standings.
        schema:
          type: string
          enum:
          - nertz
          - rummy
          example: nertz
        required: true
      - in: query
        name: from
        description: The first day. A game belongs to the day on which it ended.
        schema:
          type: string
          format: date
        required: false
      - in: query
        name: to
        description: The last day, which is included.
        schema:
          type: string
          format: date
        required: false
      - in: query
        name: tz
        description: The time zone of the days, such as `America/Chicago`.
        schema:
          type: string
          default: UTC
        required: false
      - in: query
        name: format
        description: With `csv`, a file for a spreadsheet.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
        required: false
      responses:
        '200':
          description: Everyone who played in the range.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StandingList'
              examples:
                StandingList:
                  $ref: '#/components/examples/StandingList'
            text/csv:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /healthz:
    get:
      tags:
      - operations
      operationId: getHealth
      summary: Alive
      security:
      - token: []
      - {}
      responses:
        '200':
          description: The process is alive.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              examples:
                Health:
                  $ref: '#/components/examples/Health'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /readyz:
    get:
      tags:
      - operations
      operationId: getReadiness
      summary: Redis takes writes, and a worker is there
      description: If not, the `detail` of the 503 names the cause, such as a full memory or disk.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Games can be played.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              examples:
                Health:
                  $ref: '#/components/examples/Health'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /metrics:
    get:
      tags:
      - operations
      operationId: getMetrics
      summary: Metrics for Prometheus
      description: They are those of all API processes and workers together, whichever process answers.
      security:
      - token: []
      - {}
      responses:
        '200':
          description: Prometheus's text format.
          content:
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
  responses:
    BadRequest:
      description: The body is not JSON.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
    Unauthorized:
      description: A token is needed, or the token or ticket is wrong.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
    Forbidden:
      description: This takes a seat, a code, the host's role or a wider scope, or the account is suspended.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
    NotFound:
      description: There is no such thing.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
    Conflict:
      description: The game refuses. `detail` says which rule stands in the way.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
          examples:
            Refusal:
              $ref: '#/components/examples/ProblemDocument'
    ContentTooLarge:
      description: The body is too large.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
    UnprocessableContent:
      description: A field or parameter is wrong, whatever the state of the game.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
    TooManyRequests:
      description: A limit was reached. Wait for `Retry-After` seconds.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
      headers:
        Retry-After:
          required: true
          schema:
            type: integer
    ServiceUnavailable:
      description: The server cannot serve this now. Wait for `Retry-After` seconds.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDocument'
      headers:
        Retry-After:
          required: true
          schema:
            type: integer
  examples:
    Player:
      value:
        id: 7k2m9x4qw8d3f
        name: North
        recovery_created_at: null
        account: person
        plays: []
    BotPage:
      value:
        bots:
        - id: b8q2w5k9x4m7n
          name: Counter
          plays:
          - rummy
        next: null
    RecoveryCode:
      value:
        code: 7k2m9x4qw8d3f-r3t6y-0p9a8-s7d6f-5g4h3
    SignUpPolicy:
      value:
        mode: open
    NewPlayer:
      value:
        id: 7k2m9x4qw8d3f
        name: North
        token: 7k2m9x4qw8d3f.p5v0zc.EXAMPLE
    NewToken:
      value:
        id: p5v0zc
        created_at: '2026-01-31T19:30:00.250Z'
        current: false
        label: Tablet
        scope: play
        token: 7k2m9x4qw8d3f.p5v0zc.EXAMPLE
    TokenList:
      value:
        tokens:
        - id: p5v0zc
          created_at: '2026-01-31T19:30:00.250Z'
          current: true
          label: Tablet
          scope: full
    Ticket:
      value:
        ticket: 7k2m9x4qw8d3f.p5v0zc.player-EXAMPLE
    View:
      value:
        id: 3h8s1v6b0n5c9t2g7y4kjd
        game: nertz
        status: playing
        seq: 5
        round: 1
        round_result: null
        options:
          target_score: null
          nertz_size: 13
          flip_count: 3
          jokers: false
          partners: false
          sequence_to_space: false
          stuck_seconds: 45
          countdown_seconds: 0
          call_bonus: 0
          nertz_penalty: 2
          work_piles: 4
          break_seconds: 15
          undo: consent
          undo_seconds: 30
          listed: false
          open: true
          broadcast_seconds: null
          broadcast_hands: all
          latecomers: any_time
          shuffle: by_event
          chat: true
          hints: false
        max_seats: 12
        prepared: false
        seed_hash: 9619e2c3275e1e8be9ca29f0d7e0668cfdc675efcac99dbfa3ed48872c69809f
        seats:
        - seat: 0
          players:
          - id: 7k2m9x4qw8d3f
            name: North
            label: North
            bot: false
            account: person
          scores: []
          total: 0
          stand_in: false
        - seat: 1
          players:
          - id: bot3
            name: Bot 1
            label: Bot 1
            bot: true
            account: null
            level: normal
            delay_ms: 1700
          scores: []
          total: 0
          stand_in: false
        host: 7k2m9x4qw8d3f
        host_claim: null
        former_hosts: []
        held_seats: []
        invitations: []
        club: null
        host_sees_hands: false
        hints_allowed: true
        patience_seconds: 60
        invite_needed: true
        closed: false
        paused: false
        pause_reason: null
        undo: null
        rematch: null
        winners: []
        waiting_for:
        - 0
        - 1
        deadline:
          kind: stuck
          at: '2026-01-31T19:30:45.250Z'
        board:
          game: nertz
          layouts:
          - nertz_count: 13
            nertz_top: 7D
            work:
            - - 4H
            - - TD
            - - 7C
            - - KH
            stock_count: 35
            waste_count: 0
            waste_top: null
            played: 0
            stuck: false
          - nertz_count: 13
            nertz_top: KH
            work:
            - - 3S
            - - 7H
            - - QD
            - - QH
            stock_count: 35
            waste_count: 0
            waste_top: null
            played: 0
            stuck: false
          foundations: []
        you: 0
        legal_moves:
        - type: flip
        - type: stuck
        invite: r4w9e2m7xq
    MoveResult:
      value:
        id: 3h8s1v6b0n5c9t2g7y4kjd
        game: nertz
        status: playing
        seq: 6
        round: 1
        round_result: null
        options:
          target_score: null
          nertz_size: 13
          flip_count: 3
          jokers: false
          partners: false
          sequence_to_space: false
          stuck_seconds: 45
          countdown_seconds: 0
          call_bonus: 0
          nertz_penalty: 2
          work_piles: 4
          break_seconds: 15
          undo: consent
          undo_seconds: 30
          listed: false
          open: true
          broadcast_seconds: null
          broadcast_hands: all
          latecomers: any_time
          shuffle: by_event
          chat: true
          hints: false
        max_seats: 12
        prepared: false
        seed_hash: 9619e2c3275e1e8be9ca29f0d7e0668cfdc675efcac99dbfa3ed48872c69809f
        seats:
        - seat: 0
          players:
          - id: 7k2m9x4qw8d3f
            name: North
            label: North
            bot: false
            account: person
          scores: []
          total: 0
          stand_in: false
        - seat: 1
          players:
          - id: bot3
            name: Bot 1
            label: Bot 1
            bot: true
            account: null
            level: normal
            delay_ms: 1700
          scores: []
          total: 0
          stand_in: false
        host: 7k2m9x4qw8d3f
        host_claim: null
        former_hosts: []
        held_seats: []
        invitations: []
        club: null
        host_sees_hands: false
        hints_allowed: true
        patience_seconds: 60
        invite_needed: true
        closed: false
        paused: false
        pause_reason: null
        undo: null
        rematch: null
        winners: []
        waiting_for:
        - 0
        - 1
        deadline:
          kind: stuck
          at: '2026-01-31T19:30:45.250Z'
        board:
          game: nertz
          layouts:
          - nertz_count: 13
            nertz_top: 7D
            work:
            - - 4H
            - - TD
            - - 7C
            - - KH
            stock_count: 32
            waste_count: 3
            waste_top: 6S
            played: 0
            stuck: false
          - nertz_count: 13
            nertz_top: KH
            work:
            - - 3S
            - - 7H
            - - QD
            - - QH
            stock_count: 35
            waste_count: 0
            waste_top: null
            played: 0
            stuck: false
          foundations: []
        you: 0
        legal_moves:
        - type: flip
        - type: stuck
        invite: r4w9e2m7xq
        command: Zq3vT8xKb1Lw
    GamePage:
      value:
        games:
        - id: 3h8s1v6b0n5c9t2g7y4kjd
          game: nertz
          status: playing
          round: 1
          created_at: '2026-01-31T19:30:00.250Z'
          options:
            target_score: null
            nertz_size: 13
            flip_count: 3
            jokers: false
            partners: false
            sequence_to_space: false
            stuck_seconds: 45
            countdown_seconds: 0
            call_bonus: 0
            nertz_penalty: 2
            work_piles: 4
            break_seconds: 15
            undo: consent
            undo_seconds: 30
            listed: false
            open: true
            broadcast_seconds: null
            broadcast_hands: all
            latecomers: any_time
            shuffle: by_event
            chat: true
            hints: false
          max_seats: 12
          prepared: false
          seats:
          - seat: 0
            players:
            - id: 7k2m9x4qw8d3f
              name: North
              label: North
              bot: false
              account: person
            scores: []
            total: 0
            stand_in: false
          - seat: 1
            players:
            - id: bot3
              name: Bot 1
              label: Bot 1
              bot: true
              account: null
              level: normal
              delay_ms: 1700
            scores: []
            total: 0
            stand_in: false
          host: 7k2m9x4qw8d3f
          winners: []
        next: null
    EventPage:
      value:
        events:
        - seq: 6
          at: '2026-01-31T19:30:02.250Z'
          command: Zq3vT8xKb1Lw
          by:
            kind: player
            seat: 0
            player: 7k2m9x4qw8d3f
          more: false
          type: flipped
          seat: 0
          count: 3
          top: 6S
        next: 6
        reset: false
    Message:
      value:
        id: '6'
        data: '{"seq":6,"event":{"seq":6,"at":"2026-01-31T19:30:02.250Z","command":"Zq3vT8xKb1Lw","by":{"kind":"player","seat":0,"player":"7k2m9x4qw8d3f"},"more":false,"type":"flipped","seat":0,"count":3,"top":"6S"}}'
    NoticePage:
      value:
        notices:
        - id: 1769887800250-0
          at: '2026-01-31T19:30:00.250Z'
          type: your_turn
          game: 3h8s1v6b0n5c9t2g7y4kjd
          seq: 5
          deadline: null
        next: 1769887800250-0
    NoticeMessage:
      value:
        id: 1769887800250-0
        data: '{"id":"1769887800250-0","at":"2026-01-31T19:30:00.250Z","type":"your_turn","game":"3h8s1v6b0n5c9t2g7y4kjd","seq":5,"deadline":null}'
    ReplayPage:
      value:
        frames:
        - seq: 6
          event:
            seq: 6
            at: '2026-01-31T19:30:02.250Z'
            command: Zq3vT8xKb1Lw
            by:
              kind: player
              seat: 0
              player: 7k2m9x4qw8d3f
            more: false
            type: flipped
            seat: 0
            count: 3
            top: 6S
          view:
            id: 3h8s1v6b0n5c9t2g7y4kjd
            game: nertz
            status: playing
            seq: 6
            round: 1
            round_result: null
            options:
              target_score: null
              nertz_size: 13
              flip_count: 3
              jokers: false
              partners: false
              sequence_to_space: false
              stuck_seconds: 45
              countdown_seconds: 0
              call_bonus: 0
              nertz_penalty: 2
              work_piles: 4
              break_seconds: 15
              undo: consent
              undo_seconds: 30
              listed: false
              open: true
              broadcast_seconds: null
              broadcast_hands: all
              latecomers: any_time
              shuffle: by_event
              chat: true
              hints: false
            max_seats: 12
            prepared: false
            seed_hash: 9619e2c3275e1e8be9ca29f0d7e0668cfdc675efcac99dbfa3ed48872c69809f
            seats:
            - seat: 0
              players:
              - id: 7k2m9x4qw8d3f
                name: North
                label: North
                bot: false
                account: person
              scores: []
              total: 0
              stand_in: false
            - seat: 1
              players:
              - id: bot3
                name: Bot 1
                label: Bot 1
                bot: true
                account: null
                level: normal
                delay_ms: 1700
              scores: []
              total: 0
              stand_in: false
            host: 7k2m9x4qw8d3f
            host_claim: null
            former_hosts: []
            held_seats: []
            invitations: []
            club: null
            host_sees_hands: false
            hints_allowed: true
            patience_seconds: 60
            invite_needed: true
            closed: false
            paused: false
            pause_reason: null
            undo: null
            rematch: null
            winners: []
            waiting_for:
            - 0
            - 1
            deadline:
              kind: stuck
              at: '2026-01-31T19:30:45.250Z'
            board:
              game: nertz
              layouts:
              - nertz_count: 13
                nertz_top: 7D
                work:
                - - 4H
                - - TD
                - - 7C
                - - KH
                stock_count: 32
                waste_count: 3
                waste_top: 6S
                played: 0
                stuck: false
              - nertz_count: 13
                nertz_top: KH
                work:
                - - 3S
                - - 7H
                - - QD
                - - QH
                stock_count: 35
                waste_count: 0
                waste_top: null
                played: 0
                stuck: false
              foundations: []
            you: 0
            legal_moves:
            - type: flip
            - type: stuck
            invite: r4w9e2m7xq
          reverted_by: null
        next: 6
    UndoView:
      value:
        id: 7
        status: applied
        round: 1
        seat: 0
        player: 7k2m9x4qw8d3f
        reason: Wrong card
        to_seq: 5
        asked_at: '2026-01-31T19:30:09.250Z'
        closed_at: '2026-01-31T19:30:09.250Z'
        votes:
        - seat: 1
          player: bot3
          approve: true
          at: '2026-01-31T19:30:09.250Z'
          bot: true
        reverted:
        - 6
        exposed:
        - seat: 0
          count: 1
        - seat: 1
          count: 1
    UndoList:
      value:
        undos:
        - id: 7
          status: applied
          round: 1
          seat: 0
          player: 7k2m9x4qw8d3f
          reason: Wrong card
          to_seq: 5
          asked_at: '2026-01-31T19:30:09.250Z'
          closed_at: '2026-01-31T19:30:09.250Z'
          votes:
          - seat: 1
            player: bot3
            approve: true
            at: '2026-01-31T19:30:09.250Z'
            bot: true
          reverted:
          - 6
          exposed:
          - seat: 0
            count: 1
          - seat: 1
            count: 1
    Audit:
      value:
        ok: true
        seq: 6
        seed: 5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed
        seed_hash: 9619e2c3275e1e8be9ca29f0d7e0668cfdc675efcac99dbfa3ed48872c69809f
        final_hash: ba8e5351004c45225208e12f1a6d46c6087ea1d04e1ab467ff9c9f233e9a1fd0
        checks:
        - name: chain
          ok: true
        - name: seed
          ok: true
        - name: shuffles
          ok: true
        - name: cards
          ok: true
        - name: decisions
          ok: true
    Review:
      value:
        status: done
        seats:
        - seat: 0
          moves: 212
          slips: 0
          blunders: 1
        - seat: 1
          moves: 230
          slips: 0
          blunders: 0
        remarks:
        - seq: 41
          round: 1
          seat: 0
          player: 7k2m9x4qw8d3f
          kind: nertz_card_left
          grade: blunder
          better:
            type: play
            card: AS
            from: nertz
            to: foundation
          text: North flipped while A♠ could go from the Nertz pile to a foundation, which was worth 3
            points.
    Hint:
      value:
        move:
          type: flip
        text: 'Flip: none of your cards has a place now.'
        seq: 5
    ChatMessage:
      value:
        id: '1769887800250'
        at: '2026-01-31T19:30:00.250Z'
        player: 7k2m9x4qw8d3f
        name: North
        text: Good luck!
    ChatHistory:
      value:
        messages:
        - id: '1769887800250'
          at: '2026-01-31T19:30:00.250Z'
          player: 7k2m9x4qw8d3f
          name: North
          text: Good luck!
    Presence:
      value:
        spectators: 3
        online:
        - 7k2m9x4qw8d3f
    Club:
      value:
        id: c4n8w2k7q9x3m5r6t0v1yz
        name: Thursday cards
        owner: 7k2m9x4qw8d3f
        members:
        - id: 7k2m9x4qw8d3f
          name: North
          label: North
          joined_at: '2026-01-31T19:30:00.250Z'
        options: {}
        invite: 7k2m9x4q8w3n5r6t
    ClubList:
      value:
        clubs:
        - id: c4n8w2k7q9x3m5r6t0v1yz
          name: Thursday cards
          owner: 7k2m9x4qw8d3f
          members:
          - id: 7k2m9x4qw8d3f
            name: North
            label: North
            joined_at: '2026-01-31T19:30:00.250Z'
          options: {}
          invite: 7k2m9x4q8w3n5r6t
    Profile:
      value:
        id: 7k2m9x4qw8d3f
        name: North
        account: person
        plays: []
        record:
          nertz:
            played: 12
            won: 5
            left: 1
          rummy:
            played: 12
            won: 5
            left: 1
    StandingList:
      value:
        standings:
        - player: 7k2m9x4qw8d3f
          name: North
          played: 12
          won: 5
          left: 1
          mean_score: 87.25
    Health:
      value:
        status: ok
    ProblemDocument:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: colours_must_alternate
        detail: '7H cannot go on 8D: colours must alternate.'
  schemas:
    Audit:
      description: |-
        The log, checked again from its first event up to `seq`.

        If it is not `ok`, `seq` is the first event at fault and `failed` the check that it fails. The
        seed, the final hash and the checks are shown once the game has ended, and not before.
        `imported_at` marks a game that came from a file: it is consistent, and no more is known.
      type: object
      properties:
        ok:
          type: boolean
        seq:
          type: integer
        failed:
          type: string
          enum:
          - cards
          - chain
          - decisions
          - seed
          - shuffles
        seed:
          type: string
        seed_hash:
          type: string
        final_hash:
          type: string
        checks:
          type: array
          items:
            $ref: '#/components/schemas/CheckResult'
        imported_at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
      required:
      - ok
      - seq
    BesideMessage:
      type: object
      description: 'A message that `with` asked for. It has no `id`. By its `event`, `data` is: for `chat`
        a `ChatMessage`, for `chat_deleted` the id of one as `message`, for `presence` a `Presence`, and
        for `rematch` the new game''s id as `rematch`.'
      properties:
        event:
          type: string
        data:
          type: string
          contentMediaType: application/json
      required:
      - event
      - data
    Board:
      oneOf:
      - $ref: '#/components/schemas/NertzBoard'
      - $ref: '#/components/schemas/RummyBoard'
      discriminator:
        propertyName: game
        mapping:
          nertz: '#/components/schemas/NertzBoard'
          rummy: '#/components/schemas/RummyBoard'
    BotLevel:
      description: A level of bot, and its mean pause unless another is asked for.
      type: object
      properties:
        level:
          type: string
          enum:
          - easy
          - expert
          - normal
        delay_ms:
          type: integer
      required:
      - level
      - delay_ms
    BotPage:
      description: Bot accounts, by id. `next` is the `cursor` of the next page, or null on the last.
      type: object
      properties:
        bots:
          type: array
          items:
            $ref: '#/components/schemas/OnlineBot'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - bots
      - next
    BotRequest:
      type: object
      properties:
        level:
          type:
          - string
          - 'null'
          enum:
          - easy
          - normal
          - expert
          - null
          description: 'Its judgement. Default: `normal`.'
        delay_ms:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 600000
          description: Its mean pause, 0 for none. By default, a human pace for its level.
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 11
          description: A free seat or a partner's. By default, the next free place.
      additionalProperties: false
      description: Which bot to seat.
    BotSeated:
      description: A bot took a place.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - bot_seated
        seat:
          type: integer
        player:
          type: string
        name:
          type: string
        level:
          type: string
          enum:
          - easy
          - expert
          - normal
        delay_ms:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - player
      - name
      - level
      - delay_ms
    Bought:
      description: A seat bought the card on offer, and is owed `extras` cards. `uncovered` is the new
        top.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - bought
        seat:
          type: integer
        card:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
        extras:
          type: integer
        uncovered:
          anyOf:
          - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
          - type: 'null'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - card
      - extras
      - uncovered
    By:
      description: Who acted. A stand-in has the id of the player for whom it stands in.
      type: object
      properties:
        kind:
          type: string
          enum:
          - bot
          - clock
          - player
          - stand_in
        seat:
          anyOf:
          - type: integer
          - type: 'null'
        player:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - kind
      - seat
      - player
    Caps:
      description: Bounds far above real play. A round that reaches its cap is scored as it lies.
      type: object
      properties:
        events_a_round:
          type: integer
        events_a_game:
          type: integer
        undos_a_round:
          type: integer
        live_tables_a_host:
          type: integer
      required:
      - events_a_round
      - events_a_game
      - undos_a_round
      - live_tables_a_host
    ChatHistory:
      description: The latest messages, oldest first.
      type: object
      properties:
        messages:
          type: array
          items:
            $ref: '#/components/schemas/ChatMessage'
      required:
      - messages
    ChatMessage:
      description: Something said at a table. Each has a later `at` than the one before.
      type: object
      properties:
        id:
          type: string
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        player:
          type: string
        name:
          type: string
        text:
          type: string
      required:
      - id
      - at
      - player
      - name
      - text
    ChatRequest:
      type: object
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 500
      required:
      - text
      additionalProperties: false
      description: 'What to say: one line.'
    CheckResult:
      description: One of the checks that an audit makes.
      type: object
      properties:
        name:
          type: string
          enum:
          - cards
          - chain
          - decisions
          - seed
          - shuffles
        ok:
          type: boolean
      required:
      - name
      - ok
    Club:
      description: |-
        A club, with its `members` in the order of joining. `options` has its house rules by game.
        Only its `owner` gets `invite`.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        owner:
          type: string
        members:
          type: array
          items:
            $ref: '#/components/schemas/ClubMember'
        options:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              anyOf:
              - type: boolean
              - type: integer
              - type: number
              - type: string
              - type: array
                items:
                  type: object
              - type: object
                additionalProperties:
                  type: integer
              - type: 'null'
        invite:
          type: string
      required:
      - id
      - name
      - owner
      - members
      - options
    ClubChanges:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 60
          description: Its new name.
        owner:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 64
          description: The id of the member who is to own it.
        options:
          type:
          - object
          - 'null'
          description: 'The house rules: for each game''s name, options as a table takes them. They replace
            those of every game.'
          additionalProperties: {}
      additionalProperties: false
      description: What is to change. The rest stays.
    ClubList:
      description: A player's clubs, in the order of joining.
      type: object
      properties:
        clubs:
          type: array
          items:
            $ref: '#/components/schemas/Club'
      required:
      - clubs
    ClubMember:
      description: A member, by today's name. `label` tells apart those whose names look alike.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        label:
          type: string
        joined_at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
      required:
      - id
      - name
      - label
      - joined_at
    CodeConfirmation:
      type: object
      properties:
        code:
          type:
          - string
          - 'null'
          maxLength: 200
          description: Your present recovery code. Letter case, spaces and hyphens do not count.
      additionalProperties: false
      description: Nothing is needed until you have a recovery code.
    Contract:
      description: |-
        The sets and runs that going down takes, and the fewest cards of each. With `all_out` it
        takes every card in the hand.
      type: object
      properties:
        sets:
          type: integer
        runs:
          type: integer
        set_sizes:
          type: array
          items:
            type: integer
        run_sizes:
          type: array
          items:
            type: integer
        all_out:
          type: boolean
      required:
      - sets
      - runs
      - set_sizes
      - run_sizes
      - all_out
    CountdownEnded:
      description: Play is open.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - countdown_ended
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
    DeadlineView:
      description: |-
        The next clock to run out: `break`, `undo`, or one of the game's own, such as `countdown`,
        `stuck`, `turn` or `buy`.
      type: object
      properties:
        kind:
          type: string
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
      required:
      - kind
      - at
    DiscardTaken:
      description: The seat on turn took the top discard as its draw. `uncovered` is the new top.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - discard_taken
        seat:
          type: integer
        card:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
        uncovered:
          anyOf:
          - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
          - type: 'null'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - card
      - uncovered
    Discarded:
      description: A turn ended. `timed_out` says that the server chose the card.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - discarded
        seat:
          type: integer
        timed_out:
          type: boolean
        card:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - timed_out
      - card
    DrawDeferred:
      description: The seat on turn chose the main pile. Its draw follows once the offer is decided.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - draw_deferred
        seat:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
    Drew:
      description: The seat on turn drew from the main pile. `card` is null unless you see its hand.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - drew
        seat:
          type: integer
        card:
          anyOf:
          - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
          - type: 'null'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - card
    ErrorCode:
      description: |-
        Later versions add codes, so expect others than these.

        - Requests: `not_json`, `bad_request`, `no_such_route`, `method_not_allowed`, `body_too_large`, `invalid_field`, `rate_limited`, `too_many_streams`, `unavailable`, `no_worker`, `internal_error`, `no_such_game`, `no_such_seq`, `no_such_token`, `token_needed`, `bad_token`, `bad_ticket`, `wrong_ticket`, `too_many_tokens`, `too_many_tables`, `too_many_audits`, `quota_used_up`, `idempotency_key_reused`, `game_not_ended`, `round_not_over`, `no_broadcast`, `game_damaged`, `chat_off`, `no_such_message`, `no_such_club`, `no_such_member`, `not_owner`, `owns_club`, `wrong_club_invite`, `club_full`, `too_many_clubs`, `cannot_invite`, `scope_too_narrow`, `account_suspended`, `at_live_table`, `recovery_code_needed`, `wrong_recovery_code`, `sign_up_closed`, `sign_up_code_needed`, `wrong_sign_up_code`, `no_such_player`, `no_such_review`, `too_many_reviews`, `hints_off`, `nothing_to_decide`
        - The table: `not_seated`, `not_host`, `invite_needed`, `not_started`, `already_started`, `game_over`, `table_full`, `seat_taken`, `seat_out_of_range`, `no_such_seat`, `seat_is_bot`, `seat_is_active`, `too_few_seats`, `paused`, `on_break`, `not_on_break`, `already_ready`, `no_stand_in`, `stale_seq`, `undo_off`, `undo_open`, `undos_used_up`, `nothing_to_undo`, `undo_outside_round`, `undo_splits_command`, `undo_target_reverted`, `no_such_undo`, `undo_closed`, `own_undo`, `already_voted`, `no_latecomers`, `between_rounds_only`, `own_seat`, `no_claims`, `claim_open`, `claims_used_up`, `host_not_awaited`, `too_many_invitations`, `people_only`
        - Nertz: `countdown_running`, `pile_empty`, `card_not_on_top`, `card_not_in_pile`, `wrong_count`, `same_pile`, `nothing_on_ace`, `ranks_must_descend`, `colours_must_alternate`, `joker_does_not_fit`, `space_takes_one_card`, `foundation_takes_one_card`, `joker_on_foundation`, `no_such_foundation`, `no_foundation_fits`, `foundation_closed`, `foundation_needs_other_card`, `nothing_to_flip`, `already_stuck`, `nertz_pile_not_empty`
        - Contract Rummy: `not_your_turn`, `draw_first`, `already_drawn`, `offer_undecided`, `discard_pile_empty`, `must_draw_from_main`, `card_not_held`, `already_down`, `wrong_contract`, `meld_too_short`, `meld_needs_natural`, `set_mixes_ranks`, `run_mixes_suits`, `run_not_in_sequence`, `run_ambiguous`, `not_down`, `no_such_meld`, `card_does_not_fit`, `end_needed`, `wrong_end`, `no_offer`, `stale_offer`, `own_discard`, `no_buys_left`, `already_answered`, `on_turn_draws`, `nobody_asked`, `meld_too_long`, `too_many_wilds`, `runs_too_close`, `must_use_every_card`, `lay_off_next_turn`, `no_buys_once_down`, `no_discards_once_down`, `swap_not_allowed`, `nothing_to_swap`
      anyOf:
      - type: string
        enum:
        - account_suspended
        - already_answered
        - already_down
        - already_drawn
        - already_ready
        - already_started
        - already_stuck
        - already_voted
        - at_live_table
        - bad_request
        - bad_ticket
        - bad_token
        - between_rounds_only
        - body_too_large
        - cannot_invite
        - card_does_not_fit
        - card_not_held
        - card_not_in_pile
        - card_not_on_top
        - chat_off
        - claim_open
        - claims_used_up
        - club_full
        - colours_must_alternate
        - countdown_running
        - discard_pile_empty
        - draw_first
        - end_needed
        - foundation_closed
        - foundation_needs_other_card
        - foundation_takes_one_card
        - game_damaged
        - game_not_ended
        - game_over
        - hints_off
        - host_not_awaited
        - idempotency_key_reused
        - internal_error
        - invalid_field
        - invite_needed
        - joker_does_not_fit
        - joker_on_foundation
        - lay_off_next_turn
        - meld_needs_natural
        - meld_too_long
        - meld_too_short
        - method_not_allowed
        - must_draw_from_main
        - must_use_every_card
        - nertz_pile_not_empty
        - no_broadcast
        - no_buys_left
        - no_buys_once_down
        - no_claims
        - no_discards_once_down
        - no_foundation_fits
        - no_latecomers
        - no_offer
        - no_stand_in
        - no_such_club
        - no_such_foundation
        - no_such_game
        - no_such_meld
        - no_such_member
        - no_such_message
        - no_such_player
        - no_such_review
        - no_such_route
        - no_such_seat
        - no_such_seq
        - no_such_token
        - no_such_undo
        - no_worker
        - nobody_asked
        - not_down
        - not_host
        - not_json
        - not_on_break
        - not_owner
        - not_seated
        - not_started
        - not_your_turn
        - nothing_on_ace
        - nothing_to_decide
        - nothing_to_flip
        - nothing_to_swap
        - nothing_to_undo
        - offer_undecided
        - on_break
        - on_turn_draws
        - own_discard
        - own_seat
        - own_undo
        - owns_club
        - paused
        - people_only
        - pile_empty
        - quota_used_up
        - ranks_must_descend
        - rate_limited
        - recovery_code_needed
        - round_not_over
        - run_ambiguous
        - run_mixes_suits
        - run_not_in_sequence
        - runs_too_close
        - same_pile
        - scope_too_narrow
        - seat_is_active
        - seat_is_bot
        - seat_out_of_range
        - seat_taken
        - set_mixes_ranks
        - sign_up_closed
        - sign_up_code_needed
        - space_takes_one_card
        - stale_offer
        - stale_seq
        - swap_not_allowed
        - table_full
        - token_needed
        - too_few_seats
        - too_many_audits
        - too_many_clubs
        - too_many_invitations
        - too_many_reviews
        - too_many_streams
        - too_many_tables
        - too_many_tokens
        - too_many_wilds
        - unavailable
        - undo_closed
        - undo_off
        - undo_open
        - undo_outside_round
        - undo_splits_command
        - undo_target_reverted
        - undos_used_up
        - wrong_club_invite
        - wrong_contract
        - wrong_count
        - wrong_end
        - wrong_recovery_code
        - wrong_sign_up_code
        - wrong_ticket
      - type: string
    Event:
      description: |-
        What every event has. `command` is shared by the events of one request, and `more` says
        that the next event belongs to the same move. `text`, a sentence for people to read, is there
        only with `text=true`. Ignore types that you do not know.
      anyOf:
      - $ref: '#/components/schemas/TableEvent'
      - $ref: '#/components/schemas/NertzEvent'
      - $ref: '#/components/schemas/RummyEvent'
      - oneOf:
        - $ref: '#/components/schemas/UnknownEvent'
        discriminator:
          propertyName: type
    EventPage:
      description: |-
        Events in order. `next` is the `after` to send next. `reset` says that the server does not
        hold the history that the cursor names, so the view must be read afresh.
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        next:
          type: integer
        reset:
          type: boolean
      required:
      - events
      - next
      - reset
    Export:
      description: An ended game, which `cardtable verify` checks with no server.
      type: object
      properties:
        format:
          type: string
          enum:
          - cardtable-game
        version:
          type: integer
        id:
          type: string
        game:
          type: string
        seed:
          type: string
        seed_hash:
          type: string
        final_hash:
          type: string
        entries:
          type: array
          items:
            $ref: '#/components/schemas/ExportEntry'
      required:
      - format
      - version
      - id
      - game
      - seed
      - seed_hash
      - final_hash
      - entries
    ExportEntry:
      description: One entry of the log, secrets included. `at` is in Unix milliseconds.
      type: object
      properties:
        seq:
          type: integer
        at:
          type: integer
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        action:
          anyOf:
          - type: object
          - type: 'null'
        event:
          type: object
        more:
          type: boolean
        hash:
          type: string
      required:
      - seq
      - at
      - command
      - by
      - action
      - event
      - more
      - hash
      additionalProperties: false
    Exposure:
      description: A seat saw `count` cards that are hidden again. `cards` is added once the round is
        over.
      type: object
      properties:
        seat:
          type: integer
        count:
          type: integer
        cards:
          type: array
          items:
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
      required:
      - seat
      - count
    ExtrasTaken:
      description: A buyer took cards from the main pile. `cards` is null unless you see its hand.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - extras_taken
        seat:
          type: integer
        count:
          type: integer
        cards:
          anyOf:
          - type: array
            items:
              description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
              examples:
              - TH
              pattern: ^([A2-9TJQK][SHDC]|JK)$
              type: string
          - type: 'null'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - count
      - cards
    Flipped:
      description: '`count` stock cards went onto the waste, which now shows `top`.'
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - flipped
        seat:
          type: integer
        count:
          type: integer
        top:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - count
      - top
    ForkRequest:
      type: object
      properties:
        at:
          type: integer
          minimum: 1
          maximum: 2147483648
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 11
          description: The seat to take. By default, the one that you had then, or seat 0.
        entropy:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: Any text. It is mixed into every later shuffle.
      required:
      - at
      additionalProperties: false
      description: The moment to play again from.
    FoundationView:
      description: A foundation, which keeps its index. `owner` is the seat whose card is on top.
      type: object
      properties:
        top:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
        count:
          type: integer
        owner:
          type: integer
      required:
      - top
      - count
      - owner
    Frame:
      type: object
      description: An event and, with `views=true`, the view just after it.
      properties:
        seq:
          type: integer
        event:
          $ref: '#/components/schemas/Event'
        view:
          $ref: '#/components/schemas/View'
      required:
      - seq
      - event
    GameAbandoned:
      description: |-
        The game ended with no result. `closed` says that the host closed its lobby, or with
        `by_operator` that the server's operator closed the game.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - game_abandoned
        reason:
          type: string
          enum:
          - event_cap
          - everyone_left
          - idle
        closed:
          type: boolean
          default: false
        by_operator:
          type: boolean
          default: false
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - reason
    GameFinished:
      description: The game was played to its end.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - game_finished
        winners:
          type: array
          items:
            type: integer
        totals:
          type: array
          items:
            type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - winners
      - totals
    GamePage:
      description: Games, newest first. `next` is the `cursor` of the next page, or null on the last.
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - games
      - next
    GameRecord:
      description: A player's finished games of one kind. `played` includes those that they won or left.
      type: object
      properties:
        played:
          type: integer
        won:
          type: integer
        left:
          type: integer
      required:
      - played
      - won
      - left
    GameRules:
      description: |-
        One game. `max_seats` is the most under any options, and `default_max_seats` under the
        defaults. A table takes these `options`, its `structured_options` and the `table_options` in one
        object.
      type: object
      properties:
        game:
          type: string
        title:
          type: string
        summary:
          type: string
        rules_version:
          type: integer
        real_time:
          type: boolean
        lowest_wins:
          type: boolean
        min_seats:
          type: integer
        max_seats:
          type: integer
        default_max_seats:
          type: integer
        options:
          type: array
          items:
            $ref: '#/components/schemas/Option'
        structured_options:
          type: array
          items:
            $ref: '#/components/schemas/StructuredOption'
        bots:
          type: array
          items:
            $ref: '#/components/schemas/BotLevel'
      required:
      - game
      - title
      - summary
      - rules_version
      - real_time
      - lowest_wins
      - min_seats
      - max_seats
      - default_max_seats
      - options
      - structured_options
      - bots
    GameStarted:
      description: The seats that had these numbers in the lobby are now numbered from 0.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - game_started
        seats:
          type: array
          items:
            type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seats
    HandView:
      description: |-
        `cards`, in the order received, is null for a hand that the caller may not see.
        `buys_left` is null at a table with no limit.
      type: object
      properties:
        count:
          type: integer
        cards:
          anyOf:
          - type: array
            items:
              description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
              examples:
              - TH
              pattern: ^([A2-9TJQK][SHDC]|JK)$
              type: string
          - type: 'null'
        down:
          type: boolean
        buys_left:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - count
      - cards
      - down
      - buys_left
    HandsDealt:
      description: A round of Rummy was dealt.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - hands_dealt
        round:
          type: integer
        contract:
          $ref: '#/components/schemas/Contract'
        dealer:
          type: integer
        turn:
          type: integer
        main_count:
          type: integer
        discard_count:
          type: integer
        discard_top:
          anyOf:
          - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
          - type: 'null'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/HandView'
        melds:
          type: array
          items:
            $ref: '#/components/schemas/Meld'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - round
      - contract
      - dealer
      - turn
      - main_count
      - discard_count
      - discard_top
      - hands
      - melds
    Health:
      description: 'All is well, unless `/readyz` has `warnings`: sentences on what stops only some games.'
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
        warnings:
          type: array
          items:
            type: string
      required:
      - status
    HeldSeat:
      description: A seat that waits, in a rematch, for a player of the game before.
      type: object
      properties:
        seat:
          type: integer
        player:
          type: string
        name:
          type: string
      required:
      - seat
      - player
      - name
    Hint:
      description: |-
        A move that can be posted as it is, and one sentence that says what it does and why. `seq` is
        that of the view which it is for.
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
        text:
          type: string
        seq:
          type: integer
      required:
      - move
      - text
      - seq
    HostChanged:
      description: |-
        This player is host now. With no `reason` the host left. Otherwise a `claim` has passed, or
        a host who lost the role by one has made a `return`.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - host_changed
        host:
          type: string
        reason:
          anyOf:
          - type: string
            enum:
            - claim
            - return
          - type: 'null'
          default: null
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - host
    HostClaim:
      description: '`player` becomes host at `at`, unless the host acts before then.'
      type: object
      properties:
        player:
          type: string
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
      required:
      - player
      - at
    HostClaimDelayed:
      description: 'In a lobby or a pause: the claim passes later, by as long as the server was out.'
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - host_claim_delayed
        outage_ms:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - outage_ms
    HostClaimEnded:
      description: The host is here, so the claim has ended.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - host_claim_ended
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
    HostClaimed:
      description: A player claims the host's role, and gets it unless the host acts within `patience_ms`.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - host_claimed
        player:
          type: string
        patience_ms:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - player
      - patience_ms
    Invitation:
      description: A player who is invited, and has not sat down yet.
      type: object
      properties:
        player:
          type: string
        name:
          type: string
      required:
      - player
      - name
    InvitationEnded:
      description: The host withdrew an invitation, or its player declined it.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - invitation_ended
        player:
          type: string
        name:
          type: string
        reason:
          type: string
          enum:
          - declined
          - withdrawn
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - player
      - name
      - reason
    InvitationRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          maxLength: 64
      required:
      - player
      additionalProperties: false
      description: Whom to invite, by their id.
    InviteReplaced:
      description: The host replaced the invite code. Those who belong to the table find it in their views.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - invite_replaced
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
    InviteRequest:
      type: object
      properties:
        remove:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 64
          description: A player's id. They are removed first, in the same command.
      additionalProperties: false
      description: Nothing is needed.
    LaidOff:
      description: A card joined a meld. `end` is null on a set.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - laid_off
        seat:
          type: integer
        card:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
        meld:
          type: integer
        end:
          anyOf:
          - type: string
            enum:
            - high
            - low
          - type: 'null'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - card
      - meld
      - end
    LayoutView:
      description: One seat's piles. `nertz`, `stock` and `waste` are there only where every card shows.
      type: object
      properties:
        nertz_count:
          type: integer
        nertz_top:
          anyOf:
          - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
          - type: 'null'
        work:
          type: array
          items:
            type: array
            items:
              description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
              examples:
              - TH
              pattern: ^([A2-9TJQK][SHDC]|JK)$
              type: string
        stock_count:
          type: integer
        waste_count:
          type: integer
        waste_top:
          anyOf:
          - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
          - type: 'null'
        played:
          type: integer
        stuck:
          type: boolean
        nertz:
          type: array
          items:
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
        stock:
          type: array
          items:
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
        waste:
          type: array
          items:
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
      required:
      - nertz_count
      - nertz_top
      - work
      - stock_count
      - waste_count
      - waste_top
      - played
      - stuck
    LayoutsDealt:
      description: A round of Nertz was dealt.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - layouts_dealt
        round:
          type: integer
        layouts:
          type: array
          items:
            $ref: '#/components/schemas/LayoutView'
        foundations:
          type: array
          items:
            $ref: '#/components/schemas/FoundationView'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - round
      - layouts
      - foundations
    Meld:
      description: A valid set or run on the table. A run's cards are in order, low to high.
      type: object
      properties:
        owner:
          type: integer
        kind:
          type: string
          enum:
          - run
          - set
        cards:
          type: array
          items:
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
      required:
      - owner
      - kind
      - cards
    MemberRequest:
      type: object
      properties:
        invite:
          type: string
          minLength: 0
          maxLength: 64
      required:
      - invite
      additionalProperties: false
      description: The code that the club's owner has given you.
    Message:
      type: object
      description: One message of a stream. `id` is the `seq`. `data` is a `Reset` if `event` is `reset`,
        and otherwise a `Frame`.
      properties:
        id:
          type: string
        event:
          type: string
        data:
          type: string
          contentMediaType: application/json
          contentSchema:
            anyOf:
            - $ref: '#/components/schemas/Frame'
            - $ref: '#/components/schemas/Reset'
      required:
      - id
      - data
    Move:
      description: A move of whichever game the table plays.
      anyOf:
      - $ref: '#/components/schemas/NertzMove'
      - $ref: '#/components/schemas/RummyMove'
      - oneOf:
        - $ref: '#/components/schemas/UnknownMove'
        discriminator:
          propertyName: type
    MoveResult:
      description: The view after a move, with its `command`. A dry run has none.
      allOf:
      - $ref: '#/components/schemas/View'
      - type: object
        properties:
          command:
            type: string
    NertzBoard:
      description: 'A round of Nertz: one layout a seat, and the shared foundations.'
      type: object
      properties:
        game:
          type: string
          enum:
          - nertz
        layouts:
          type: array
          items:
            $ref: '#/components/schemas/LayoutView'
        foundations:
          type: array
          items:
            $ref: '#/components/schemas/FoundationView'
      required:
      - game
      - layouts
      - foundations
    NertzCallNertz:
      type: object
      properties:
        type:
          type: string
          enum:
          - call_nertz
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - type
      additionalProperties: false
      description: End the round. It takes an empty Nertz pile.
    NertzCalled:
      description: A seat called Nertz.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - nertz_called
        seat:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
    NertzEvent:
      oneOf:
      - $ref: '#/components/schemas/LayoutsDealt'
      - $ref: '#/components/schemas/CountdownEnded'
      - $ref: '#/components/schemas/Played'
      - $ref: '#/components/schemas/Flipped'
      - $ref: '#/components/schemas/WasteTurned'
      - $ref: '#/components/schemas/StuckSaid'
      - $ref: '#/components/schemas/StuckTimedOut'
      - $ref: '#/components/schemas/Rotated'
      - $ref: '#/components/schemas/NertzCalled'
      discriminator:
        propertyName: type
        mapping:
          layouts_dealt: '#/components/schemas/LayoutsDealt'
          countdown_ended: '#/components/schemas/CountdownEnded'
          played: '#/components/schemas/Played'
          flipped: '#/components/schemas/Flipped'
          waste_turned: '#/components/schemas/WasteTurned'
          stuck_said: '#/components/schemas/StuckSaid'
          stuck_timed_out: '#/components/schemas/StuckTimedOut'
          rotated: '#/components/schemas/Rotated'
          nertz_called: '#/components/schemas/NertzCalled'
    NertzFlip:
      type: object
      properties:
        type:
          type: string
          enum:
          - flip
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - type
      additionalProperties: false
      description: Turn cards from the stock onto the waste or, with no stock, turn the waste over.
    NertzFoundation:
      type: object
      properties:
        suit:
          type: string
          enum:
          - C
          - D
          - H
          - S
        owners:
          type: array
          minItems: 1
          maxItems: 13
          items:
            type: integer
            minimum: 0
            maximum: 11
      required:
      - owners
      - suit
      additionalProperties: false
    NertzLayout:
      type: object
      properties:
        nertz:
          type: array
          items:
            type: string
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
        work:
          type: array
          maxItems: 6
          items:
            type: array
            items:
              type: string
              description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
              examples:
              - TH
        stock:
          type: array
          items:
            type: string
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
        waste:
          type: array
          items:
            type: string
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
      additionalProperties: false
    NertzMove:
      oneOf:
      - $ref: '#/components/schemas/NertzPlay'
      - $ref: '#/components/schemas/NertzFlip'
      - $ref: '#/components/schemas/NertzStuck'
      - $ref: '#/components/schemas/NertzCallNertz'
      - $ref: '#/components/schemas/Ready'
      - $ref: '#/components/schemas/Resume'
      discriminator:
        propertyName: type
        mapping:
          play: '#/components/schemas/NertzPlay'
          flip: '#/components/schemas/NertzFlip'
          stuck: '#/components/schemas/NertzStuck'
          call_nertz: '#/components/schemas/NertzCallNertz'
          ready: '#/components/schemas/Ready'
          resume: '#/components/schemas/Resume'
    NertzOptions:
      type: object
      description: The options of Nertz, and those of every table.
      properties:
        target_score:
          description: 'Play rounds until a total reaches this, 50 rounds at most. Without it there is
            one round. Default: `null`.'
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
        nertz_size:
          description: 'Cards in each Nertz pile. Fewer make a shorter game. Default: `13`.'
          type: integer
          minimum: 1
          maximum: 13
        flip_count:
          description: 'Stock cards that a flip turns. One makes an easier game. Default: `3`.'
          enum:
          - 1
          - 3
        jokers:
          description: 'Each deck keeps two jokers, which are wild on work piles and never go to a foundation.
            Default: `false`.'
          type: boolean
        partners:
          description: 'Two players share each seat, and play its one layout at the same time. Default:
            `false`.'
          type: boolean
        sequence_to_space:
          description: 'An empty work pile takes a whole sequence, not only a single card. Default: `false`.'
          type: boolean
        stuck_seconds:
          description: 'The table is stuck after this long with no progress. Without it, only the vote
            counts. Default: `45`.'
          type:
          - number
          - 'null'
          minimum: 0.1
          maximum: 86400
        countdown_seconds:
          description: 'The wait after a deal, so that everyone starts together. Default: `3`.'
          type: number
          minimum: 0
          maximum: 86400
        call_bonus:
          description: 'Points for the seat that calls Nertz. Default: `0`.'
          type: integer
          minimum: 0
          maximum: 50
        nertz_penalty:
          description: 'Points lost for each card left in a Nertz pile. Default: `2`.'
          type: integer
          minimum: 0
          maximum: 5
        work_piles:
          description: 'More make an easier game. Their cards come out of the stock. Default: `4`.'
          type: integer
          minimum: 4
          maximum: 6
        break_seconds:
          description: 'The pause between rounds. It ends early when every human is ready. Default: `15`.'
          type: number
          minimum: 0
          maximum: 86400
        undo:
          description: 'Who decides whether a move is taken back. `consent`: All the others. `host`: The
            host. `off`: No undo. Default: `consent`.'
          enum:
          - consent
          - host
          - 'off'
        undo_seconds:
          description: 'An undo request lapses after this long. Default: `30`.'
          type: number
          minimum: 0.1
          maximum: 86400
        listed:
          description: 'The game shows in the public list. Default: `false`.'
          type: boolean
        open:
          description: 'Anyone who can watch the lobby may sit down. If not, it takes the invite. Default:
            `true`.'
          type: boolean
        broadcast_seconds:
          description: 'The host can let others watch with hands face up, this late. Default: `null`.'
          type:
          - number
          - 'null'
          minimum: 30
          maximum: 86400
        broadcast_hands:
          description: 'Whose cards a broadcast shows. `all`: Everyone''s. `own`: The host''s own. Default:
            `all`.'
          enum:
          - all
          - own
        latecomers:
          description: 'When a newcomer may take over a bot''s seat, and so see its cards, after the start.
            `any_time`: At any time. `between_rounds`: Between rounds. `never`: Never. Default: `any_time`.'
          enum:
          - any_time
          - between_rounds
          - never
        shuffle:
          description: 'When a deal is decided. If all are fixed at the start, not even the server can
            steer one. `by_event`: When it is dealt. `by_round`: At the start. Default: `by_event`.'
          enum:
          - by_event
          - by_round
        chat:
          description: 'The players and the host can send messages. Default: `true`.'
          type: boolean
        hints:
          description: 'Every player may ask for hints. The game then counts in no record or standings.
            Default: `false`.'
          type: boolean
      additionalProperties: false
    NertzPlay:
      type: object
      properties:
        type:
          type: string
          enum:
          - play
        card:
          type: string
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
        from:
          type: string
          enum:
          - nertz
          - waste
          - work:0
          - work:1
          - work:2
          - work:3
          - work:4
          - work:5
        to:
          type: string
          pattern: ^(work:[0-5]|foundation(:(0|[1-9][0-9]{0,8}))?)(?!\n)$
          description: a work pile from `work:0` up, `foundation:N` or `foundation`.
          examples:
          - work:1
        count:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 54
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - card
      - from
      - to
      - type
      additionalProperties: false
      description: |-
        Move `card`, with whatever lies on it. Of two jokers in a pile it means the upper, unless
        `count` says how many cards move. `foundation` opens one for an Ace, and otherwise takes the
        first that fits.
    NertzPosition:
      type: object
      properties:
        layouts:
          type: array
          items:
            $ref: '#/components/schemas/NertzLayout'
        foundations:
          type: array
          items:
            $ref: '#/components/schemas/NertzFoundation'
      required:
      - layouts
      additionalProperties: false
      description: The cards of a first round of Nertz, one layout a seat. Missing piles are empty.
    NertzStuck:
      type: object
      properties:
        type:
          type: string
          enum:
          - stuck
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - type
      additionalProperties: false
      description: Vote for a rotation.
    NewClub:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
        options:
          type:
          - object
          - 'null'
          description: 'The house rules: for each game''s name, options as a table takes them.'
          additionalProperties: {}
      required:
      - name
      additionalProperties: false
      description: A new club.
    NewGame:
      oneOf:
      - $ref: '#/components/schemas/NewNertzGame'
      - $ref: '#/components/schemas/NewRummyGame'
      discriminator:
        propertyName: game
        mapping:
          nertz: '#/components/schemas/NewNertzGame'
          rummy: '#/components/schemas/NewRummyGame'
    NewNertzGame:
      description: A table for Nertz.
      type: object
      properties:
        game:
          type: string
          enum:
          - nertz
        options:
          anyOf:
          - $ref: '#/components/schemas/NertzOptions'
          - type: 'null'
        max_seats:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 12
          description: By default, as many as the game allows.
        sit:
          type:
          - boolean
          - 'null'
          description: 'Whether the host takes seat 0. Default: `true`.'
        entropy:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: Any text. It is mixed into every later shuffle.
        position:
          anyOf:
          - $ref: '#/components/schemas/NertzPosition'
          - type: 'null'
        club:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 64
          description: The id of a club of yours, whose options are then the defaults.
      required:
      - game
      additionalProperties: false
    NewPlayer:
      description: A player, with a token that is shown only this once.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        token:
          type: string
      required:
      - id
      - name
      - token
    NewRummyGame:
      description: A table for Contract Rummy.
      type: object
      properties:
        game:
          type: string
          enum:
          - rummy
        options:
          anyOf:
          - $ref: '#/components/schemas/RummyOptions'
          - type: 'null'
        max_seats:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 12
          description: By default, as many as the game allows.
        sit:
          type:
          - boolean
          - 'null'
          description: 'Whether the host takes seat 0. Default: `true`.'
        entropy:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: Any text. It is mixed into every later shuffle.
        position:
          anyOf:
          - $ref: '#/components/schemas/RummyPosition'
          - type: 'null'
        club:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 64
          description: The id of a club of yours, whose options are then the defaults.
      required:
      - game
      additionalProperties: false
    NewToken:
      description: A further token, which is shown only this once.
      type: object
      properties:
        id:
          type: string
        created_at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        current:
          type: boolean
        label:
          anyOf:
          - type: string
          - type: 'null'
        scope:
          type: string
          enum:
          - full
          - play
          - read
        token:
          type: string
      required:
      - id
      - created_at
      - current
      - label
      - scope
      - token
    NoBody:
      type: object
      properties: {}
      additionalProperties: false
      description: 'Nothing is needed: send `{}`, or no body at all.'
    Notice:
      description: |-
        Something that happened at event `seq` of `game`. `id` is the cursor after it. `your_turn`
        and `host_claimed` have the `deadline` as it was then. A `reset` has no game, and says that
        notices may have been dropped.
      type: object
      properties:
        id:
          type: string
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        type:
          type: string
          enum:
          - game_ended
          - game_started
          - host_claimed
          - invited
          - rematch
          - reset
          - your_turn
        game:
          anyOf:
          - type: string
          - type: 'null'
        seq:
          anyOf:
          - type: integer
          - type: 'null'
        deadline:
          anyOf:
          - $ref: '#/components/schemas/DeadlineView'
          - type: 'null'
      required:
      - id
      - at
      - type
      - game
      - seq
    NoticeMessage:
      type: object
      description: One message of a player's stream. `id` is that of its notice.
      properties:
        id:
          type: string
        data:
          type: string
          contentMediaType: application/json
          contentSchema:
            $ref: '#/components/schemas/Notice'
      required:
      - id
    NoticePage:
      description: Notices, oldest first. `next` is the `after` to send next.
      type: object
      properties:
        notices:
          type: array
          items:
            $ref: '#/components/schemas/Notice'
        next:
          type: string
      required:
      - notices
      - next
    Occupant:
      description: |-
        A player or a bot at a seat. Only a bot has `level` and `delay_ms`. Show the `label`: it is
        the name, with a number added if that looks like another's at the table, or like a bot's.
        `bot` marks the server's own bots, whose `account` is null.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        label:
          type: string
        bot:
          type: boolean
        account:
          anyOf:
          - type: string
            enum:
            - bot
            - person
          - type: 'null'
        level:
          type: string
          enum:
          - easy
          - expert
          - normal
        delay_ms:
          type: integer
      required:
      - id
      - name
      - label
      - bot
      - account
    OfferAnswered:
      description: A seat in the line answered the offer.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - offer_answered
        seat:
          type: integer
        answer:
          type: string
          enum:
          - allow
          - buy
          - disallow
          - pass
        card:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - answer
      - card
    OfferDeclined:
      description: Nobody wanted the card, and it stays on the pile.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - offer_declined
        card:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - card
    OfferTimedOut:
      description: These seats said nothing, and count as declining.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - offer_timed_out
        seats:
          type: array
          items:
            type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seats
    OfferView:
      description: The card on offer, and the seats that have asked for it or declined it.
      type: object
      properties:
        id:
          type: integer
        card:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
        asked:
          type: array
          items:
            type: integer
        declined:
          type: array
          items:
            type: integer
      required:
      - id
      - card
      - asked
      - declined
    OnlineBot:
      description: A bot account, and the games to which it can be invited.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        plays:
          type: array
          items:
            type: string
      required:
      - id
      - name
      - plays
    Option:
      description: |-
        One option of a table: enough to build a form field from. `choice_labels` has each of the
        `choices` in a player's words, where they need it, and `null_label` says what null means.
      type: object
      properties:
        name:
          type: string
        label:
          type: string
        type:
          type: string
          enum:
          - boolean
          - choice
          - integer
          - seconds
        default:
          anyOf:
          - type: boolean
          - type: integer
          - type: number
          - type: string
          - type: 'null'
        description:
          type: string
        origin:
          type: string
          enum:
          - house
          - printed
          default: house
        minimum:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        maximum:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        choices:
          anyOf:
          - type: array
            items:
              anyOf:
              - type: integer
              - type: string
          - type: 'null'
          default: null
        nullable:
          type: boolean
          default: false
        choice_labels:
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
          default: null
        null_label:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - name
      - label
      - type
      - default
      - description
      - origin
      - minimum
      - maximum
      - choices
      - nullable
      - choice_labels
      - null_label
    Paused:
      description: Moves are refused and clocks stand still.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - paused
        reason:
          type: string
          enum:
          - all_away
          - host
          - idle_round
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - reason
    Played:
      description: Cards moved to `work:N` or `foundation:N`. `uncovered` is the new Nertz or waste top.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - played
        seat:
          type: integer
        cards:
          type: array
          items:
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
        from:
          type: string
          enum:
          - nertz
          - waste
          - work:0
          - work:1
          - work:2
          - work:3
          - work:4
          - work:5
        to:
          type: string
        uncovered:
          anyOf:
          - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
          - type: 'null'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - cards
      - from
      - to
      - uncovered
    Player:
      description: |-
        A player. `recovery_created_at` is null until they have a recovery code. `plays` has the
        games of a bot account, and is empty for a person.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        recovery_created_at:
          anyOf:
          - examples:
            - '2026-01-31T19:30:00.250Z'
            format: date-time
            type: string
          - type: 'null'
        account:
          type: string
          enum:
          - bot
          - person
        plays:
          type: array
          items:
            type: string
      required:
      - id
      - name
      - recovery_created_at
      - account
      - plays
    PlayerInvited:
      description: The host invited a player, who may sit down in the lobby with no code.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - player_invited
        player:
          type: string
        name:
          type: string
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - player
      - name
    PlayerReady:
      description: A player is ready for the next round.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - player_ready
        seat:
          type: integer
        player:
          type: string
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - player
    PlayerSeated:
      description: A player took a place. Only a bot account has `account`.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - player_seated
        seat:
          type: integer
        player:
          type: string
        name:
          type: string
        account:
          type: string
          enum:
          - bot
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - player
      - name
    Presence:
      description: |-
        Who follows the table now. `online` has the ids of its players and its host, and is shown
        only to them. `spectators` counts all others: each account once, and each stream without one.
      type: object
      properties:
        spectators:
          type: integer
        online:
          type: array
          items:
            type: string
      required:
      - spectators
    Preset:
      description: A named set of rules. `options` has those that it gives another default.
      type: object
      properties:
        name:
          type: string
        label:
          type: string
        summary:
          type: string
        options:
          type: object
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - type: array
              items:
                type: object
            - type: object
              additionalProperties:
                type: integer
            - type: 'null'
      required:
      - name
      - label
      - summary
      - options
    ProblemDocument:
      description: |-
        An error. `code` is stable, and `detail` is a sentence that a player could read. A 422 names
        its `field` as a dotted path.
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          $ref: '#/components/schemas/ErrorCode'
        detail:
          type: string
        field:
          type: string
      required:
      - type
      - title
      - status
      - code
      - detail
    Profile:
      description: |-
        A player, with a `record` for each game's name. `plays` has the games of a bot account, and
        is empty for a person.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        account:
          type: string
          enum:
          - bot
          - person
        plays:
          type: array
          items:
            type: string
        record:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/GameRecord'
      required:
      - id
      - name
      - account
      - plays
      - record
    Ready:
      type: object
      properties:
        type:
          type: string
          enum:
          - ready
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - type
      additionalProperties: false
      description: 'In a break: deal the next round as soon as every human is ready.'
    RecoveryCode:
      description: It is shown only this once. Whoever has it can take the account.
      type: object
      properties:
        code:
          type: string
      required:
      - code
    RecoveryRequest:
      type: object
      properties:
        code:
          type: string
          maxLength: 200
          description: A recovery code. Letter case, spaces and hyphens do not count.
        label:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 60
          description: What the list of your tokens calls this one.
      required:
      - code
      additionalProperties: false
      description: Whose account to enter.
    Remark:
      description: |-
        A poor move: that of event `seq`, by `player`. `better` was legal just before it, and `text`
        says why it is better. `kind` names the mistake, and later versions add kinds.
      type: object
      properties:
        seq:
          type: integer
        round:
          type: integer
        seat:
          type: integer
        player:
          type: string
        kind:
          type: string
        grade:
          type: string
          enum:
          - blunder
          - slip
        better:
          $ref: '#/components/schemas/Move'
        text:
          type: string
      required:
      - seq
      - round
      - seat
      - player
      - kind
      - grade
      - better
      - text
    RematchRequest:
      type: object
      properties:
        entropy:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: Any text. It is mixed into every later shuffle.
      additionalProperties: false
      description: Nothing is needed.
    Renaming:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 40
      required:
      - name
      additionalProperties: false
      description: Your new name.
    ReplayFrame:
      description: An event, the view just after it, and the id of the undo that reverted it, if one did.
      type: object
      properties:
        seq:
          type: integer
        event:
          $ref: '#/components/schemas/Event'
        view:
          $ref: '#/components/schemas/View'
        reverted_by:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - seq
      - event
      - view
      - reverted_by
    ReplayPage:
      description: Frames in order. `next` is the `after` to send next; an empty page is the end.
      type: object
      properties:
        frames:
          type: array
          items:
            $ref: '#/components/schemas/ReplayFrame'
        next:
          type: integer
      required:
      - frames
      - next
    Reset:
      type: object
      description: Forget what you had, and start from this view. `command` is that of event `seq`.
      properties:
        seq:
          type: integer
        command:
          type: string
        view:
          $ref: '#/components/schemas/View'
      required:
      - seq
      - command
      - view
    Reshuffled:
      description: The discard pile, without its top card, was shuffled to be the main pile.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - reshuffled
        main_count:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - main_count
    Resume:
      type: object
      properties:
        type:
          type: string
          enum:
          - resume
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - type
      additionalProperties: false
      description: Take your seat back from the bot that stands in.
    Review:
      description: Both lists are empty unless it is `done`. Remarks are in the order of the game.
      type: object
      properties:
        status:
          type: string
          enum:
          - done
          - failed
          - pending
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatReview'
        remarks:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
      required:
      - status
      - seats
      - remarks
    Rotated:
      description: Every stock was rotated and flipped. `tops` is what each waste now shows.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - rotated
        tops:
          type: array
          items:
            anyOf:
            - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
              examples:
              - TH
              pattern: ^([A2-9TJQK][SHDC]|JK)$
              type: string
            - type: 'null'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - tops
    RoundEnded:
      description: A round was scored. `last` says that the game ends with it.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - round_ended
        round:
          type: integer
        reason:
          type: string
        scores:
          type: array
          items:
            type: integer
        last:
          type: boolean
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - round
      - reason
      - scores
      - last
    Rules:
      description: All that a form for a new table needs.
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/GameRules'
        table_options:
          type: array
          items:
            $ref: '#/components/schemas/Option'
        limits:
          $ref: '#/components/schemas/Caps'
      required:
      - games
      - table_options
      - limits
    RummyAllow:
      type: object
      properties:
        type:
          type: string
          enum:
          - allow
        card:
          type: string
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
        offer:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - card
      - type
      additionalProperties: false
      description: Let a seat further along the line buy the card on offer.
    RummyBoard:
      description: A round of Rummy. `main` and `discards` are there only where every card shows.
      type: object
      properties:
        game:
          type: string
          enum:
          - rummy
        contract:
          $ref: '#/components/schemas/Contract'
        dealer:
          type: integer
        turn:
          type: integer
        phase:
          type: string
          enum:
          - buying
          - draw
          - play
        main_count:
          type: integer
        discard_count:
          type: integer
        discard_top:
          anyOf:
          - description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
          - type: 'null'
        offer:
          anyOf:
          - $ref: '#/components/schemas/OfferView'
          - type: 'null'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/HandView'
        melds:
          type: array
          items:
            $ref: '#/components/schemas/Meld'
        main:
          type: array
          items:
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
        discards:
          type: array
          items:
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
            pattern: ^([A2-9TJQK][SHDC]|JK)$
            type: string
      required:
      - game
      - contract
      - dealer
      - turn
      - phase
      - main_count
      - discard_count
      - discard_top
      - offer
      - hands
      - melds
    RummyBuy:
      type: object
      properties:
        type:
          type: string
          enum:
          - buy
        card:
          type: string
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
        offer:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - card
      - type
      additionalProperties: false
      description: Out of turn, ask for the card on offer, with the extra cards that a buy brings.
    RummyDisallow:
      type: object
      properties:
        type:
          type: string
          enum:
          - disallow
        card:
          type: string
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
        offer:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - card
      - type
      additionalProperties: false
      description: Claim the card that a seat further along the line has asked for.
    RummyDiscard:
      type: object
      properties:
        type:
          type: string
          enum:
          - discard
        card:
          type: string
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - card
      - type
      additionalProperties: false
      description: End the turn.
    RummyDraw:
      type: object
      properties:
        type:
          type: string
          enum:
          - draw
        from:
          type: string
          enum:
          - discard
          - main
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - from
      - type
      additionalProperties: false
      description: Take the top of the main pile or of the discard pile.
    RummyEvent:
      oneOf:
      - $ref: '#/components/schemas/HandsDealt'
      - $ref: '#/components/schemas/Drew'
      - $ref: '#/components/schemas/ExtrasTaken'
      - $ref: '#/components/schemas/Reshuffled'
      - $ref: '#/components/schemas/DiscardTaken'
      - $ref: '#/components/schemas/DrawDeferred'
      - $ref: '#/components/schemas/OfferAnswered'
      - $ref: '#/components/schemas/OfferTimedOut'
      - $ref: '#/components/schemas/OfferDeclined'
      - $ref: '#/components/schemas/Bought'
      - $ref: '#/components/schemas/WentDown'
      - $ref: '#/components/schemas/LaidOff'
      - $ref: '#/components/schemas/Discarded'
      - $ref: '#/components/schemas/TurnBegan'
      - $ref: '#/components/schemas/TurnTimedOut'
      - $ref: '#/components/schemas/Swapped'
      discriminator:
        propertyName: type
        mapping:
          hands_dealt: '#/components/schemas/HandsDealt'
          drew: '#/components/schemas/Drew'
          extras_taken: '#/components/schemas/ExtrasTaken'
          reshuffled: '#/components/schemas/Reshuffled'
          discard_taken: '#/components/schemas/DiscardTaken'
          draw_deferred: '#/components/schemas/DrawDeferred'
          offer_answered: '#/components/schemas/OfferAnswered'
          offer_timed_out: '#/components/schemas/OfferTimedOut'
          offer_declined: '#/components/schemas/OfferDeclined'
          bought: '#/components/schemas/Bought'
          went_down: '#/components/schemas/WentDown'
          laid_off: '#/components/schemas/LaidOff'
          discarded: '#/components/schemas/Discarded'
          turn_began: '#/components/schemas/TurnBegan'
          turn_timed_out: '#/components/schemas/TurnTimedOut'
          swapped: '#/components/schemas/Swapped'
    RummyGoDown:
      type: object
      properties:
        type:
          type: string
          enum:
          - go_down
        melds:
          type: array
          items:
            $ref: '#/components/schemas/RummyGroup'
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - melds
      - type
      additionalProperties: false
      description: Lay the round's whole contract. The melds join the table in this order.
    RummyGroup:
      type: object
      properties:
        kind:
          type: string
          enum:
          - run
          - set
        cards:
          type: array
          items:
            type: string
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
      required:
      - cards
      - kind
      additionalProperties: false
    RummyLayOff:
      type: object
      properties:
        type:
          type: string
          enum:
          - lay_off
        card:
          type: string
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
        meld:
          type: integer
          minimum: 0
          maximum: 2147483648
        end:
          type:
          - string
          - 'null'
          enum:
          - high
          - low
          - null
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - card
      - meld
      - type
      additionalProperties: false
      description: Add a card to a meld. `end` is needed only where the card fits both ends of a run.
    RummyMeld:
      type: object
      properties:
        owner:
          type: integer
          minimum: 0
          maximum: 2147483648
        kind:
          type: string
          enum:
          - run
          - set
        cards:
          type: array
          items:
            type: string
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
      required:
      - cards
      - kind
      - owner
      additionalProperties: false
    RummyMove:
      oneOf:
      - $ref: '#/components/schemas/RummyDraw'
      - $ref: '#/components/schemas/RummyGoDown'
      - $ref: '#/components/schemas/RummyLayOff'
      - $ref: '#/components/schemas/RummyDiscard'
      - $ref: '#/components/schemas/RummyBuy'
      - $ref: '#/components/schemas/RummyPass'
      - $ref: '#/components/schemas/RummyAllow'
      - $ref: '#/components/schemas/RummyDisallow'
      - $ref: '#/components/schemas/RummySwap'
      - $ref: '#/components/schemas/Ready'
      - $ref: '#/components/schemas/Resume'
      discriminator:
        propertyName: type
        mapping:
          draw: '#/components/schemas/RummyDraw'
          go_down: '#/components/schemas/RummyGoDown'
          lay_off: '#/components/schemas/RummyLayOff'
          discard: '#/components/schemas/RummyDiscard'
          buy: '#/components/schemas/RummyBuy'
          pass: '#/components/schemas/RummyPass'
          allow: '#/components/schemas/RummyAllow'
          disallow: '#/components/schemas/RummyDisallow'
          swap: '#/components/schemas/RummySwap'
          ready: '#/components/schemas/Ready'
          resume: '#/components/schemas/Resume'
    RummyOptions:
      type: object
      description: The options of Contract Rummy, and those of every table.
      properties:
        rounds:
          description: 'The game ends after this round. Without it, every contract is played. Default:
            `7`.'
          type: integer
          minimum: 1
          maximum: 15
        decks:
          description: 'Two decks seat six, three seat eight. Default: `2`.'
          enum:
          - 2
          - 3
        jokers:
          description: 'Jokers in all. Without it there are two a deck. Default: `null`.'
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 6
        buys:
          description: 'Buys for each seat in a round. Default: `2`.'
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10
        number_cards:
          description: 'What a 2 to a 9 costs if it is left in the hand. A ten costs 10 either way. `face`:
            Their number. `five`: Five each. Default: `face`.'
          enum:
          - face
          - five
        turn_seconds:
          description: 'The server finishes a turn that takes longer. Without it there is no limit. Default:
            `90`.'
          type:
          - number
          - 'null'
          minimum: 0.1
          maximum: 604800
        buy_seconds:
          description: 'How long an offer waits for seats that say nothing. Default: `5`.'
          type: number
          minimum: 0.1
          maximum: 86400
        buy_cards:
          description: 'Cards from the main pile that come with each buy. Default: `2`.'
          type: integer
          minimum: 0
          maximum: 3
        once_down:
          description: 'What a seat that is down may still take from the discard pile. `free`: As before.
            `no_buys`: No buys. `no_discards`: No discards at all. Default: `free`.'
          enum:
          - free
          - no_buys
          - no_discards
        wild_twos:
          description: 'Every two is wild, and never natural. Default: `false`.'
          type: boolean
        aces:
          description: 'Where an Ace may stand in a run. `high_or_low`: High or low. `high`: High only.
            Default: `high_or_low`.'
          enum:
          - high_or_low
          - high
        wild_limit:
          description: 'How much of a meld may be wild as it is laid. Lay-offs are free. `any`: All but
            one. `half`: Up to half. `fewer`: Under half. Default: `any`.'
          enum:
          - any
          - half
          - fewer
        exact_melds:
          description: 'Each meld is laid at exactly the contract''s size, except in an all-out round.
            Default: `false`.'
          type: boolean
        run_gap:
          description: 'The ranks that must lie between two runs of one suit in one contract. `0`: None.
            `1`: One rank. `2`: Two ranks. Default: `0`.'
          enum:
          - 0
          - 1
          - 2
        lay_off:
          description: 'When a seat that has gone down may start to lay off. `at_once`: At once. `next_turn`:
            From its next turn. Default: `at_once`.'
          enum:
          - at_once
          - next_turn
        swap:
          description: 'When a seat may take a joker from a run, for the card that it stands for. `never`:
            Never. `before_down`: Before going down. `once_down`: Once down. `any_time`: At any time.
            Default: `never`.'
          enum:
          - never
          - before_down
          - once_down
          - any_time
        break_seconds:
          description: 'The pause between rounds. It ends early when every human is ready. Default: `15`.'
          type: number
          minimum: 0
          maximum: 86400
        undo:
          description: 'Who decides whether a move is taken back. `consent`: All the others. `host`: The
            host. `off`: No undo. Default: `consent`.'
          enum:
          - consent
          - host
          - 'off'
        undo_seconds:
          description: 'An undo request lapses after this long. Default: `30`.'
          type: number
          minimum: 0.1
          maximum: 86400
        listed:
          description: 'The game shows in the public list. Default: `false`.'
          type: boolean
        open:
          description: 'Anyone who can watch the lobby may sit down. If not, it takes the invite. Default:
            `true`.'
          type: boolean
        broadcast_seconds:
          description: 'The host can let others watch with hands face up, this late. Default: `null`.'
          type:
          - number
          - 'null'
          minimum: 30
          maximum: 86400
        broadcast_hands:
          description: 'Whose cards a broadcast shows. `all`: Everyone''s. `own`: The host''s own. Default:
            `all`.'
          enum:
          - all
          - own
        latecomers:
          description: 'When a newcomer may take over a bot''s seat, and so see its cards, after the start.
            `any_time`: At any time. `between_rounds`: Between rounds. `never`: Never. Default: `any_time`.'
          enum:
          - any_time
          - between_rounds
          - never
        shuffle:
          description: 'When a deal is decided. If all are fixed at the start, not even the server can
            steer one. `by_event`: When it is dealt. `by_round`: At the start. Default: `by_event`.'
          enum:
          - by_event
          - by_round
        chat:
          description: 'The players and the host can send messages. Default: `true`.'
          type: boolean
        hints:
          description: 'Every player may ask for hints. The game then counts in no record or standings.
            Default: `false`.'
          type: boolean
        preset:
          description: A named set of defaults. Options that are given override it.
          enum:
          - printed
          - classic
          - liverpool
          - shanghai
          - may_i
        contracts:
          description: 'What each round deals and asks for: one to 5 melds. They replace a preset''s whole,
            and `rounds` is all of them unless given.'
          type: array
          items:
            type: object
            properties:
              sets:
                type: array
                description: The fewest cards of each set.
                items:
                  type: integer
                  minimum: 3
                  maximum: 8
                maxItems: 5
              runs:
                type: array
                description: The fewest cards of each run.
                items:
                  type: integer
                  minimum: 3
                  maximum: 13
                maxItems: 5
              deal:
                description: Cards for each seat, 11 unless given.
                type: integer
                minimum: 6
                maximum: 15
              all_out:
                description: Going down takes every card in the hand.
                type: boolean
              buys:
                description: In place of the table's. Null is no limit.
                type:
                - integer
                - 'null'
                minimum: 0
                maximum: 10
            additionalProperties: false
          minItems: 1
          maxItems: 15
        points:
          description: What cards cost in a hand. A rank that is left out costs what the preset says,
            or else what `number_cards` and the printed table say.
          type: object
          properties:
            A:
              type: integer
              minimum: 0
              maximum: 200
            '2':
              type: integer
              minimum: 0
              maximum: 200
            '3':
              type: integer
              minimum: 0
              maximum: 200
            '4':
              type: integer
              minimum: 0
              maximum: 200
            '5':
              type: integer
              minimum: 0
              maximum: 200
            '6':
              type: integer
              minimum: 0
              maximum: 200
            '7':
              type: integer
              minimum: 0
              maximum: 200
            '8':
              type: integer
              minimum: 0
              maximum: 200
            '9':
              type: integer
              minimum: 0
              maximum: 200
            T:
              type: integer
              minimum: 0
              maximum: 200
            J:
              type: integer
              minimum: 0
              maximum: 200
            Q:
              type: integer
              minimum: 0
              maximum: 200
            K:
              type: integer
              minimum: 0
              maximum: 200
            JK:
              type: integer
              minimum: 0
              maximum: 200
          additionalProperties: false
      additionalProperties: false
    RummyPass:
      type: object
      properties:
        type:
          type: string
          enum:
          - pass
        card:
          type: string
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
        offer:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - card
      - type
      additionalProperties: false
      description: Out of turn, decline the card on offer.
    RummyPosition:
      type: object
      properties:
        hands:
          type: array
          items:
            type: array
            items:
              type: string
              description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
              examples:
              - TH
        round:
          type: integer
          minimum: 1
          maximum: 15
        turn:
          type: integer
          minimum: 0
          maximum: 7
        main:
          type: array
          items:
            type: string
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
        discards:
          type: array
          items:
            type: string
            description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
            examples:
            - TH
        melds:
          type: array
          items:
            $ref: '#/components/schemas/RummyMeld'
        buys_left:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            minimum: 0
            maximum: 99
      required:
      - hands
      additionalProperties: false
      description: The cards of a first round of Rummy. A seat that owns a meld is down.
    RummySwap:
      type: object
      properties:
        type:
          type: string
          enum:
          - swap
        card:
          type: string
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
        meld:
          type: integer
          minimum: 0
          maximum: 2147483648
        if_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Refuse the move unless the game is at this `seq`.
      required:
      - card
      - meld
      - type
      additionalProperties: false
      description: |-
        Put a natural card in a run where a joker stands for it, and take the joker. Only under the
        option `swap`.
    SeatLeft:
      description: A player left or was removed by the host, or a bot made way for a player.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - seat_left
        seat:
          type: integer
        player:
          type: string
        name:
          type: string
        reason:
          type: string
          enum:
          - left
          - removed
          - replaced
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - player
      - name
      - reason
    SeatRequest:
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 11
          description: A free seat, a partner's or a bot's. By default, the next free place.
        invite:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 64
          description: Needed at a closed table, and in a running game.
        entropy:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: Any text. It is mixed into every later shuffle.
      additionalProperties: false
      description: Where to sit.
    SeatReview:
      description: |-
        How many `moves` of a seat were judged, and how many were found poor. The counts include
        remarks that the limit has left out.
      type: object
      properties:
        seat:
          type: integer
        moves:
          type: integer
        slips:
          type: integer
        blunders:
          type: integer
      required:
      - seat
      - moves
      - slips
      - blunders
    SeatView:
      description: A seat, with one score for each round played. `stand_in` says that a bot plays it for
        now.
      type: object
      properties:
        seat:
          type: integer
        players:
          type: array
          items:
            $ref: '#/components/schemas/Occupant'
        scores:
          type: array
          items:
            type: integer
        total:
          type: integer
        stand_in:
          type: boolean
      required:
      - seat
      - players
      - scores
      - total
      - stand_in
    SignUp:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 40
        code:
          type:
          - string
          - 'null'
          maxLength: 200
          description: The sign-up code, on a server that asks for one. Letter case, spaces and hyphens
            do not count.
        label:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 60
          description: What the list of your tokens calls this one.
        plays:
          type:
          - array
          - 'null'
          minItems: 1
          description: Makes a bot account, which any host can invite to these games.
          items:
            type: string
            enum:
            - nertz
            - rummy
      required:
      - name
      additionalProperties: false
      description: A new player.
    SignUpPolicy:
      description: Who may sign up. A player's `full` token is also told the `code`, to pass on to friends.
      type: object
      properties:
        mode:
          type: string
          enum:
          - closed
          - code
          - open
          default: open
        code:
          type: string
      required: []
    StandInBegan:
      description: A bot plays this seat until its player moves again.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - stand_in_began
        seat:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
    StandInEnded:
      description: The seat's player is back.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - stand_in_ended
        seat:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
    Standing:
      description: One player's games in the range, under today's name. `mean_score` is of the final totals.
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        played:
          type: integer
        won:
          type: integer
        left:
          type: integer
        mean_score:
          type: number
      required:
      - player
      - name
      - played
      - won
      - left
      - mean_score
    StandingList:
      description: 'Best first: by wins, then by the share of games won, then by the mean score.'
      type: object
      properties:
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
      required:
      - standings
    StructuredOption:
      description: |-
        An option that is no single form field. `schema` is the JSON Schema of its values. Only the
        option `preset` has `presets`. Send no default that you do not mean: it overrides a preset.
      type: object
      properties:
        name:
          type: string
        label:
          type: string
        description:
          type: string
        default:
          anyOf:
          - type: boolean
          - type: integer
          - type: number
          - type: string
          - type: array
            items:
              type: object
          - type: object
            additionalProperties:
              type: integer
          - type: 'null'
        schema:
          type: object
        presets:
          type: array
          items:
            $ref: '#/components/schemas/Preset'
          default: []
      required:
      - name
      - label
      - description
      - default
      - schema
    StuckSaid:
      description: A seat voted for a rotation.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - stuck_said
        seat:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
    StuckTimedOut:
      description: Nobody made progress for `stuck_seconds`.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - stuck_timed_out
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
    Summary:
      description: A game in a list. Its `options` leave out `contracts` and `points`.
      type: object
      properties:
        id:
          type: string
        game:
          type: string
        status:
          type: string
          enum:
          - abandoned
          - break
          - finished
          - lobby
          - playing
        round:
          type: integer
        created_at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        options:
          type: object
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - type: 'null'
        max_seats:
          type: integer
        prepared:
          type: boolean
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatView'
        host:
          type: string
        winners:
          type: array
          items:
            type: integer
      required:
      - id
      - game
      - status
      - round
      - created_at
      - options
      - max_seats
      - prepared
      - seats
      - host
      - winners
    Swapped:
      description: A seat put a card in a run, and took the joker that stood for it.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - swapped
        seat:
          type: integer
        card:
          description: Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.
          examples:
          - TH
          pattern: ^([A2-9TJQK][SHDC]|JK)$
          type: string
        meld:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - card
      - meld
    TableEvent:
      oneOf:
      - $ref: '#/components/schemas/PlayerSeated'
      - $ref: '#/components/schemas/BotSeated'
      - $ref: '#/components/schemas/SeatLeft'
      - $ref: '#/components/schemas/StandInBegan'
      - $ref: '#/components/schemas/StandInEnded'
      - $ref: '#/components/schemas/HostChanged'
      - $ref: '#/components/schemas/HostClaimed'
      - $ref: '#/components/schemas/HostClaimEnded'
      - $ref: '#/components/schemas/HostClaimDelayed'
      - $ref: '#/components/schemas/InviteReplaced'
      - $ref: '#/components/schemas/PlayerInvited'
      - $ref: '#/components/schemas/InvitationEnded'
      - $ref: '#/components/schemas/GameStarted'
      - $ref: '#/components/schemas/RoundEnded'
      - $ref: '#/components/schemas/PlayerReady'
      - $ref: '#/components/schemas/GameFinished'
      - $ref: '#/components/schemas/GameAbandoned'
      - $ref: '#/components/schemas/Paused'
      - $ref: '#/components/schemas/Unpaused'
      - $ref: '#/components/schemas/UndoRequested'
      - $ref: '#/components/schemas/UndoVoted'
      - $ref: '#/components/schemas/UndoApplied'
      - $ref: '#/components/schemas/UndoRejected'
      - $ref: '#/components/schemas/UndoLapsed'
      - $ref: '#/components/schemas/TableOpened'
      discriminator:
        propertyName: type
        mapping:
          player_seated: '#/components/schemas/PlayerSeated'
          bot_seated: '#/components/schemas/BotSeated'
          seat_left: '#/components/schemas/SeatLeft'
          stand_in_began: '#/components/schemas/StandInBegan'
          stand_in_ended: '#/components/schemas/StandInEnded'
          host_changed: '#/components/schemas/HostChanged'
          host_claimed: '#/components/schemas/HostClaimed'
          host_claim_ended: '#/components/schemas/HostClaimEnded'
          host_claim_delayed: '#/components/schemas/HostClaimDelayed'
          invite_replaced: '#/components/schemas/InviteReplaced'
          player_invited: '#/components/schemas/PlayerInvited'
          invitation_ended: '#/components/schemas/InvitationEnded'
          game_started: '#/components/schemas/GameStarted'
          round_ended: '#/components/schemas/RoundEnded'
          player_ready: '#/components/schemas/PlayerReady'
          game_finished: '#/components/schemas/GameFinished'
          game_abandoned: '#/components/schemas/GameAbandoned'
          paused: '#/components/schemas/Paused'
          unpaused: '#/components/schemas/Unpaused'
          undo_requested: '#/components/schemas/UndoRequested'
          undo_voted: '#/components/schemas/UndoVoted'
          undo_applied: '#/components/schemas/UndoApplied'
          undo_rejected: '#/components/schemas/UndoRejected'
          undo_lapsed: '#/components/schemas/UndoLapsed'
          table_opened: '#/components/schemas/TableOpened'
    TableOpened:
      description: The table was made. `seed_hash` commits the server to its shuffles.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - table_opened
        game:
          type: string
        rules_version:
          type: integer
        host:
          type: string
        options:
          type: object
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - type: array
              items:
                type: object
            - type: object
              additionalProperties:
                type: integer
            - type: 'null'
        max_seats:
          type: integer
        prepared:
          type: boolean
        seed_hash:
          type: string
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - game
      - rules_version
      - host
      - options
      - max_seats
      - prepared
      - seed_hash
    Ticket:
      description: A read-only pass for one game. It lasts as long as the token that asked for it.
      type: object
      properties:
        ticket:
          type: string
      required:
      - ticket
    TicketRequest:
      type: object
      properties:
        broadcast:
          type:
          - boolean
          - 'null'
          description: 'For the host: a broadcast key. Default: `false`.'
      additionalProperties: false
      description: Which ticket is wanted.
    Token:
      description: A token, without its secret. `current` marks the one that made this request.
      type: object
      properties:
        id:
          type: string
        created_at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        current:
          type: boolean
        label:
          anyOf:
          - type: string
          - type: 'null'
        scope:
          type: string
          enum:
          - full
          - play
          - read
      required:
      - id
      - created_at
      - current
      - label
      - scope
    TokenList:
      description: A player's tokens, oldest first.
      type: object
      properties:
        tokens:
          type: array
          items:
            $ref: '#/components/schemas/Token'
      required:
      - tokens
    TokenRequest:
      type: object
      properties:
        label:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 60
          description: What the list of your tokens calls this one.
        scope:
          type:
          - string
          - 'null'
          enum:
          - read
          - play
          - full
          - null
          description: '`read` changes nothing and sees no `invite`. `play` also acts at tables. `full`
            also manages the account, its tokens and its clubs. Default: `full`.'
      additionalProperties: false
      description: Nothing is needed.
    TurnBegan:
      description: The turn passed to a seat, and the top discard is on offer with this `seq` as its id.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - turn_began
        seat:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
    TurnTimedOut:
      description: A turn took too long, and the server finishes it.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - turn_timed_out
        seat:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
    UndoApplied:
      description: The board and the clocks are again as they were just after `to_seq`.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - undo_applied
        undo:
          type: integer
        to_seq:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - undo
      - to_seq
    UndoLapsed:
      description: An undo request was not decided in time.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - undo_lapsed
        undo:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - undo
    UndoList:
      description: Every undo request of a game, oldest first.
      type: object
      properties:
        undos:
          type: array
          items:
            $ref: '#/components/schemas/UndoView'
      required:
      - undos
    UndoRejected:
      description: An undo request was voted down.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - undo_rejected
        undo:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - undo
    UndoRequest:
      type: object
      properties:
        to_seq:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483648
          description: Go back to just after this event. By default, to before your last move.
        reason:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: Shown to everyone, and kept in the audit.
      additionalProperties: false
      description: How far to go back, and why.
    UndoRequested:
      description: A seat asked to go back to just after `to_seq`. This event's `seq` is the undo's id.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - undo_requested
        seat:
          type: integer
        player:
          type: string
        to_seq:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - player
      - to_seq
      - reason
    UndoView:
      description: An undo request and what became of it. `reverted` lists the `seq` of each event undone.
      type: object
      properties:
        id:
          type: integer
        status:
          type: string
          enum:
          - applied
          - lapsed
          - open
          - rejected
        round:
          type: integer
        seat:
          type: integer
        player:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        to_seq:
          type: integer
        asked_at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        closed_at:
          anyOf:
          - examples:
            - '2026-01-31T19:30:00.250Z'
            format: date-time
            type: string
          - type: 'null'
        votes:
          type: array
          items:
            $ref: '#/components/schemas/VoteView'
        reverted:
          type: array
          items:
            type: integer
        exposed:
          type: array
          items:
            $ref: '#/components/schemas/Exposure'
      required:
      - id
      - status
      - round
      - seat
      - player
      - reason
      - to_seq
      - asked_at
      - closed_at
      - votes
      - reverted
      - exposed
    UndoVoted:
      description: A vote. `seat` is null for a host who has no seat. `bot` marks a bot's or a stand-in's.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - undo_voted
        undo:
          type: integer
        seat:
          anyOf:
          - type: integer
          - type: 'null'
        player:
          type: string
        approve:
          type: boolean
        bot:
          type: boolean
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - undo
      - seat
      - player
      - approve
      - bot
    UnknownEvent:
      type: object
      description: An event whose `type` a later version added. Ignore it.
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          not:
            type: string
            enum:
            - bot_seated
            - bought
            - countdown_ended
            - discard_taken
            - discarded
            - draw_deferred
            - drew
            - extras_taken
            - flipped
            - game_abandoned
            - game_finished
            - game_started
            - hands_dealt
            - host_changed
            - host_claim_delayed
            - host_claim_ended
            - host_claimed
            - invitation_ended
            - invite_replaced
            - laid_off
            - layouts_dealt
            - nertz_called
            - offer_answered
            - offer_declined
            - offer_timed_out
            - paused
            - played
            - player_invited
            - player_ready
            - player_seated
            - reshuffled
            - rotated
            - round_ended
            - seat_left
            - stand_in_began
            - stand_in_ended
            - stuck_said
            - stuck_timed_out
            - swapped
            - table_opened
            - turn_began
            - turn_timed_out
            - undo_applied
            - undo_lapsed
            - undo_rejected
            - undo_requested
            - undo_voted
            - unpaused
            - waste_turned
            - went_down
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
    UnknownMove:
      type: object
      description: A legal move whose `type` a later version added. Ignore it.
      properties:
        type:
          type: string
          not:
            enum:
            - allow
            - buy
            - call_nertz
            - disallow
            - discard
            - draw
            - flip
            - go_down
            - lay_off
            - pass
            - play
            - ready
            - resume
            - stuck
            - swap
      required:
      - type
    Unpaused:
      description: |-
        Play goes on. With `outage_ms`, no `paused` came before: the server was out for that long,
        and every clock has the time back.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - unpaused
        outage_ms:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
    View:
      description: |-
        A game as one caller sees it.

        `you` is the caller's seat. `round` is 0 in the lobby, and `round_result` says why a round
        ended. `waiting_for` lists the seats that the game cannot go on without. `legal_moves` can be
        posted as they are. Both are empty between two events of one command. `seed_hash` commits the
        server to its shuffles. Only seated players and the host get `invite`, and a bot account only
        if it made the table.

        `host_sees_hands` warns that the host can watch every hand through a broadcast, and pass that
        on. `invite_needed` says that sitting down takes the code. `former_hosts` lost the role by a
        claim, and can take it back. `closed` marks a lobby that its host closed, and with
        `closed_by_operator` any game that the server's operator closed. `imported` marks a game that
        came from a file, and so may never have been played. Only `GET /v1/games/{id}` gives it.

        `club` is the id of the table's club. `invitations` has those who are invited to the lobby.
        `hints_allowed` says that whoever sits here may ask for a hint.
      type: object
      properties:
        id:
          type: string
        game:
          type: string
        status:
          type: string
          enum:
          - abandoned
          - break
          - finished
          - lobby
          - playing
        seq:
          type: integer
        round:
          type: integer
        round_result:
          anyOf:
          - type: string
          - type: 'null'
        options:
          type: object
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - type: array
              items:
                type: object
            - type: object
              additionalProperties:
                type: integer
            - type: 'null'
        max_seats:
          type: integer
        prepared:
          type: boolean
        seed_hash:
          type: string
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatView'
        host:
          type: string
        host_claim:
          anyOf:
          - $ref: '#/components/schemas/HostClaim'
          - type: 'null'
        former_hosts:
          type: array
          items:
            type: string
        held_seats:
          type: array
          items:
            $ref: '#/components/schemas/HeldSeat'
        invitations:
          type: array
          items:
            $ref: '#/components/schemas/Invitation'
        club:
          anyOf:
          - type: string
          - type: 'null'
        host_sees_hands:
          type: boolean
        hints_allowed:
          type: boolean
        patience_seconds:
          type: number
        invite_needed:
          type: boolean
        closed:
          type: boolean
        closed_by_operator:
          type: boolean
        paused:
          type: boolean
        pause_reason:
          anyOf:
          - type: string
            enum:
            - all_away
            - host
            - idle_round
          - type: 'null'
        undo:
          anyOf:
          - $ref: '#/components/schemas/UndoView'
          - type: 'null'
        rematch:
          anyOf:
          - type: string
          - type: 'null'
        winners:
          type: array
          items:
            type: integer
        waiting_for:
          type: array
          items:
            type: integer
        deadline:
          anyOf:
          - $ref: '#/components/schemas/DeadlineView'
          - type: 'null'
        board:
          anyOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
        you:
          anyOf:
          - type: integer
          - type: 'null'
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
        invite:
          type: string
        imported:
          type: boolean
      required:
      - id
      - game
      - status
      - seq
      - round
      - round_result
      - options
      - max_seats
      - prepared
      - seed_hash
      - seats
      - host
      - host_claim
      - former_hosts
      - held_seats
      - invitations
      - club
      - host_sees_hands
      - hints_allowed
      - patience_seconds
      - invite_needed
      - closed
      - paused
      - pause_reason
      - undo
      - rematch
      - winners
      - waiting_for
      - deadline
      - board
      - you
      - legal_moves
    VoteRequest:
      type: object
      properties:
        approve:
          type: boolean
      required:
      - approve
      additionalProperties: false
      description: A vote on an undo.
    VoteView:
      description: A vote. `seat` is null for a host who has no seat. `bot` marks a bot's or a stand-in's.
      type: object
      properties:
        seat:
          anyOf:
          - type: integer
          - type: 'null'
        player:
          type: string
        approve:
          type: boolean
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        bot:
          type: boolean
      required:
      - seat
      - player
      - approve
      - at
      - bot
    WasteTurned:
      description: The waste was turned over to be the stock again.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - waste_turned
        seat:
          type: integer
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
    WentDown:
      description: A seat laid its contract.
      type: object
      properties:
        seq:
          type: integer
        at:
          examples:
          - '2026-01-31T19:30:00.250Z'
          format: date-time
          type: string
        command:
          type: string
        by:
          $ref: '#/components/schemas/By'
        more:
          type: boolean
        text:
          type: string
        type:
          type: string
          enum:
          - went_down
        seat:
          type: integer
        melds:
          type: array
          items:
            $ref: '#/components/schemas/Meld'
      required:
      - seq
      - at
      - command
      - by
      - more
      - type
      - seat
      - melds
