from django import template

from games.text import dates

register = template.Library()
register.filter(dates.written)
