# A shop that any game can include. Players buy and sell items for gold, near a unit that keeps a shop.
#
# It expects
#   - `gold` among the attributes of `players`, such as `players: {attributes: {gold: 500}}`
#   - a `price` among the `params` of each item on sale
#   - keepers: units that extend `shop_keeper`, perhaps with params of their own, and list their wares in `shop_stock`:
#         stall: {extends: shop_keeper, on_spawn: {append: self.shop_stock, with: [rope, lamp]}}
#     A keeper serves its own team, or everyone if it has none. It buys back only what it stocks.
#
# It gives
#   - the attribute `gold`, and the commands `buy ITEM` and `sell ITEM`, which change the player's inventory. Any of the
#     player's units may be the customer that stands in reach
#   - the events `shop.bought` and `shop.sold`, sent to that customer with the gold paid as `value`. The item is in its
#     `shop_item`, so `on_event: {shop.bought: {equip: self.shop_item}}` puts a purchase on
#   - the event `shop.refused.REASON`, sent to the player's oldest unit. A refusal changes nothing
ironstep: 2

tags:
  - shop.keeper
  - shop.bought
  - shop.sold
  - shop.refused.no_shop     # no keeper in reach deals in the item
  - shop.refused.too_dear
  - shop.refused.no_room     # the player has the item's `max_count`
  - shop.refused.not_owned

attributes:
  gold: {display: {name: Gold, color: "#f4c542"}, min: 0}

vars:
  shop_stock: list of item
  shop_item: item

units:
  shop_keeper:
    display: {name: Shop}
    tags: shop.keeper
    params:
      shop_reach: 3          # how near a customer must be
      shop_refund: 50%       # the share of the price that it pays for an item

items:
  shop_ware: {display: {description: An item on sale may extend this.}, params: {price: 0}}

formulas:
  shop_serves_us: target.team == self.team or target.team < 0
  shop_deals_in_it: index_of(target.shop_stock, what) >= 0
  shop_is_customer: target.player == player and distance(target, keeper) <= keeper.type.shop_reach

commands:
  buy:
    display: {name: Buy, description: Buys one of an item from a shop in reach.}
    args: {what: item}
    do: {call: shop_visit, with: [what, true]}
  sell:
    display: {name: Sell, description: Sells one of an item to a shop in reach.}
    args: {what: item}
    do: {call: shop_visit, with: [what, false]}

procedures:
  # Deals with the oldest keeper that stocks the item and has one of the player's units in reach.
  shop_visit:
    args: [what, is_buying]
    do:
      - {let: {served: false}}
      - each: {teams: all, require: shop.keeper, where: shop_serves_us and shop_deals_in_it}
        do:
          - {let: {keeper: target}}
          - {find: {teams: all, where: shop_is_customer}, as: customer}
          - if: exists(customer) and not served
            do:
              - {set: served, to: true}
              - if: is_buying
                do: {call: shop_buy, with: [what, customer]}
                else: {call: shop_sell, with: [what, customer, what.price * keeper.type.shop_refund]}
      - {event: shop.refused.no_shop, unit: self, if: not served}

  shop_buy:
    args: [what, customer]
    do:
      if: player.gold < what.price
      do: {event: shop.refused.too_dear, unit: self}
      else:
        - {let: {before: "carries(customer, what)"}}
        - {give: what, unit: customer}
        - if: carries(customer, what) == before
          do: {event: shop.refused.no_room, unit: self}
          else:
            - {change: gold, add: -what.price, unit: player}
            - {set: customer.shop_item, to: what}
            - {event: shop.bought, value: what.price, unit: customer}

  shop_sell:
    args: [what, customer, refund]
    do:
      if: carries(customer, what) == 0
      do: {event: shop.refused.not_owned, unit: self}
      else:
        - {take: what, unit: customer}
        - {change: gold, add: refund, unit: player}
        - {set: customer.shop_item, to: what}
        - {event: shop.sold, value: refund, unit: customer}
